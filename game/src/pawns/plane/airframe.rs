//! What a plane's wings do, and can do, at one moment.

use pawnkit::{motion::BodyMotion, nodes, parts::Wing, prelude::*};

/// A wing with less than this share of the largest one's lift is part of the tail.
const MAIN_SHARE: f32 = 0.6;

/// Its torques are in the body's frame.
#[derive(Default)]
pub(super) struct Airframe {
    /// With the flaps straight.
    pub force: Vec3,
    pub torque: Vec3,
    /// The torque about each axis that its flaps can add.
    pub authority: Vec3,
    /// The degrees that the main wings can tip up before one stalls.
    pub stall_margin: f32,
    /// At 1 m/s, in N.
    pub most_lift: f32,
}

fn placed<'a>(graph: &'a Graph, wings: &'a [Handle<Node>]) -> impl Iterator<Item = (&'a Wing, Pose)> {
    let live = wings.iter().filter(|&&node| nodes::is_live(graph, node));
    live.filter_map(|&node| Some((graph.try_get_script_of::<Wing>(node).ok()?, nodes::pose(graph, node))))
}

/// The axis that more lift at `place` turns the body about most, and which way.
fn axis_of(place: &Pose, body: &BodyMotion) -> (usize, f32) {
    let lever = body.pose.rotation.inverse() * (place.position - body.centre()).cross(&(place.rotation * UP));
    (lever.iamax(), lever[lever.iamax()].signum())
}

/// Every Wing that pushes `body`.
pub(super) fn wings_of(graph: &Graph, body: Handle<Node>) -> Vec<Handle<Node>> {
    let is_wing = |&node: &Handle<Node>| graph[node].has_script::<Wing>() && nodes::body_of(graph, node) == body;
    graph.traverse_handle_iter(body).filter(is_wing).collect()
}

impl Airframe {
    pub fn new(graph: &Graph, wings: &[Handle<Node>], body: &BodyMotion, wind: Vec3, dt: f32) -> Self {
        let mut all = Self { stall_margin: 90.0, ..Self::default() };
        let lift_of =
            |wing: &Wing, place: &Pose| wing.most_lift() * (place.rotation * UP).dot(&(body.pose.rotation * UP)).abs();
        let largest = placed(graph, wings).map(|(wing, place)| lift_of(wing, &place)).fold(0.0, f32::max);
        for (wing, place) in placed(graph, wings) {
            let torque_of = |push: Vec3| body.pose.rotation.inverse() * (place.position - body.centre()).cross(&push);
            let [less, straight, more] = [-1.0, 0.0, 1.0].map(|flap| wing.push(&place, body, wind, flap, dt));
            let (axis, sign) = axis_of(&place, body);
            all.force += straight;
            all.torque += torque_of(straight);
            all.authority[axis] += sign * torque_of(more - less)[axis] / 2.0;
            if lift_of(wing, &place) >= largest * MAIN_SHARE {
                all.most_lift += lift_of(wing, &place);
                all.stall_margin = all.stall_margin.min(*wing.stall_angle - Wing::angle_of_attack(&place, body, wind));
            }
        }
        all
    }

    /// Below this speed, in m/s, it cannot carry `weight` N.
    pub fn stall_speed(&self, weight: f32) -> f32 {
        (weight / self.most_lift.max(f32::EPSILON)).sqrt()
    }
}

/// `controls` are from -1 to 1, about the body's axes.
pub(super) fn move_flaps(graph: &mut Graph, wings: &[Handle<Node>], body: &BodyMotion, controls: Vec3) {
    for &node in wings {
        let (axis, sign) = axis_of(&nodes::pose(graph, node), body);
        if let Ok(wing) = graph.try_get_script_of_mut::<Wing>(node) {
            wing.set_flap(controls[axis] * sign);
        }
    }
}
