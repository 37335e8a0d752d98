//! The wheels as the designer placed them: measured, checked and drawn in the editor.

use super::{
    state::{partner, REAR},
    Wheels,
};
use crate::{
    engine::*,
    math::{Pose, Vec3, LEFT, UP},
    nodes,
    script::{Check, Gizmos, Tick},
};
use std::f32::consts::TAU;

const NAMES: [&str; 4] = ["front_left", "front_right", "rear_left", "rear_right"];
/// Where the wheels of an axle go if both are missing, in m from the car's origin.
const USUAL_HALF_TRACK: f32 = 0.8;
const USUAL_HALF_WHEELBASE: f32 = 1.4;
/// A wheel's gizmo is drawn so far out from its centre, in m, to clear its model.
const GIZMO_OUTSET: f32 = 0.2;

impl Wheels {
    /// Notes where the designer put the wheels. Call it in `start`, with the centre of mass in the car's frame.
    pub fn measure(&mut self, tick: &Tick, centre_of_mass: Vec3) {
        if self.live.wheels.len() == self.nodes().count() && !tick.was_put_back() {
            return;
        }
        let placed = self.placed(tick.graph(), tick.node);
        let place = |index: usize| placed[index].unwrap_or_else(|| self.stand_in(&placed, index).into());
        let places: Vec<Pose> = (0..placed.len()).map(place).collect();
        self.live.place(&places, centre_of_mass);
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        let placed = self.placed(check.graph, check.node);
        for (index, (node, pose)) in self.nodes().zip(&placed).enumerate() {
            let name = NAMES.get(index).map_or_else(|| format!("more_wheels[{}]", index - 4), |&name| name.to_owned());
            check.node(&name, node, "a child at the centre of that wheel", |_| pose.is_some());
        }
        self.check_lists(check);
        let positions = [0, 1, 2, 3].map(|index| placed[index].map(|pose| pose.position));
        if let [Some(front_left), Some(front_right), Some(rear_left), Some(rear_right)] = positions {
            let are_sides_right = (front_left.x > front_right.x || self.front_left == self.front_right)
                && (rear_left.x > rear_right.x || self.rear_left == self.rear_right);
            let are_ends_right = front_left.z > rear_left.z && front_right.z > rear_right.z;
            check.require(
                are_sides_right && are_ends_right,
                "its wheels are in the wrong corners. Put the front ones towards +Z and the left ones towards +X.",
            );
        }
        self.check_springs(check);
    }

    /// Draws each wheel at rest, at its bump stop and hanging. Call it from the script's `gizmos`.
    pub fn gizmos(&self, gizmos: &mut Gizmos) {
        let car = gizmos.pose();
        let up = car.rotation * UP;
        let axle = car.rotation * LEFT;
        let droop = self.droop(gizmos.graph.physics.gravity.norm());
        for node in self.nodes().filter(|&node| gizmos.graph.is_valid_handle(node)) {
            let centre = nodes::pose(gizmos.graph, node).position;
            let outside = centre + axle * (GIZMO_OUTSET * car.local_point(centre).x.signum());
            for (color, rise) in [(Color::GREEN, 0.0), (Color::RED, *self.travel), (Color::BLUE, -droop)] {
                gizmos.color = color;
                gizmos.circle(outside + up * rise, axle, *self.wheel_radius);
                gizmos.path([outside, outside + up * rise]);
            }
        }
    }

    /// In the car's frame. `None` for one that is not under the car.
    fn placed(&self, graph: &Graph, car: Handle<Node>) -> Vec<Option<Pose>> {
        let places = self.nodes().map(|wheel| {
            let is_child = nodes::lineage(graph, wheel).skip(1).any(|ancestor| ancestor == car);
            is_child.then(|| nodes::pose(graph, car).inverse() * nodes::pose(graph, wheel))
        });
        places.collect()
    }

    /// A missing wheel mirrors its partner, so the car still stands.
    fn stand_in(&self, placed: &[Option<Pose>], index: usize) -> Vec3 {
        if index >= 4 {
            return UP * placed[0].map_or(*self.wheel_radius, |pose| pose.position.y);
        }
        if let Some(Pose { position, .. }) = placed[partner(index)] {
            return Vec3::new(-position.x, position.y, position.z);
        }
        let left = if index < partner(index) { USUAL_HALF_TRACK } else { -USUAL_HALF_TRACK };
        let ahead = if index < REAR { USUAL_HALF_WHEELBASE } else { -USUAL_HALF_WHEELBASE };
        Vec3::new(left, *self.wheel_radius, ahead)
    }

    fn check_lists(&self, check: &mut Check) {
        let count = 4 + self.more_wheels.len();
        let most = Self::MOST;
        check.require(
            count <= most,
            format_args!("it has {count} wheels, and only {most} of them work. Shorten `more_wheels`."),
        );
        for (field, list) in [("steered", &self.steered), ("driven", &self.driven)] {
            for (index, &node) in list.iter().enumerate() {
                let is_wheel = self.nodes().any(|wheel| wheel == node);
                check.node(&format!("{field}[{index}]"), node, "one of its wheels, or remove the entry", |_| is_wheel);
            }
        }
    }

    fn check_springs(&self, check: &mut Check) {
        let gravity = check.graph.physics.gravity.norm();
        let travel = *self.travel;
        let sag = self.sag(gravity);
        let enough = (gravity / travel).sqrt() / TAU;
        check.require(
            sag <= travel,
            format_args!(
                "its springs are too weak for its mass: they sag {sag:.2} m of a `travel` of {travel} m. \
                Raise `spring_frequency` above {enough:.2}."
            ),
        );
    }
}
