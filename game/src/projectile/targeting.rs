//! Where a weapon points: at what the crosshair covers, from this side of any wall.

use super::{launch_angles, Flight};
use crate::{
    collide::{Capsule, Filter},
    control::{pawn_at, View},
    engine::*,
    math::{direction, Angles, Pose, Vec3},
    nodes,
    script::Tick,
};

/// How far the crosshair reaches, in m.
const SIGHT_RANGE: f32 = 300.0;
/// The most that a shot is lifted to make up for its drop, in degrees. More would be a lob.
const MOST_LIFT: f32 = 15.0;
/// Bodies larger than this radius, in m, are scenery and are not locked on.
const LARGEST_TARGET: f32 = 3.5;

/// A weapon's line of sight in one tick.
pub(super) struct Sight {
    pub filter: Filter,
    /// A point that is inside the shooter, and so on its side of every wall.
    pub inside: Vec3,
    muzzle: Pose,
    eye: Option<Pose>,
}

impl Sight {
    pub fn new(tick: &Tick, shooter: Handle<Node>) -> Self {
        let (graph, muzzle) = (tick.graph(), tick.pose());
        let head = pawn_at(graph, shooter).map(|pawn| *pawn.head);
        let holds_weapon = |head: &Handle<Node>| nodes::lineage(graph, tick.node).any(|node| node == *head);
        let inside =
            head.filter(holds_weapon).map_or(nodes::centre(graph, shooter), |head| nodes::pose(graph, head).position);
        // The sight starts level with the shooter, so it misses what is between a chase camera and its pawn.
        let eye = View::of_pawn(graph, shooter).map(|view| {
            let ahead = (inside - view.pose.position).dot(&view.pose.forward()).max(0.0);
            Pose { position: view.pose.position + view.pose.forward() * ahead, ..view.pose }
        });
        Self { filter: Filter::ignoring(shooter), inside, muzzle, eye }
    }

    /// The share of the way from inside the shooter to the muzzle that a ball of `radius` can go.
    pub fn clearance(&self, tick: &Tick, radius: f32) -> f32 {
        let hit =
            tick.solids().sweep(Capsule::ball(self.inside, radius), self.muzzle.position - self.inside, self.filter);
        hit.map_or(1.0, |hit| hit.share)
    }

    /// The launch point, and the unit direction that takes a shot at `speed` to what the crosshair covers.
    pub fn aim(&self, tick: &Tick, flight: &Flight, speed: f32) -> (Vec3, Vec3) {
        let start = self.inside.lerp(&self.muzzle.position, self.clearance(tick, flight.radius + 0.01));
        let Some(eye) = self.eye else { return (start, self.muzzle.forward()) };
        let reach =
            tick.solids().ray(eye.position, eye.forward() * SIGHT_RANGE, self.filter).map_or(1.0, |hit| hit.share);
        let offset = eye.position + eye.forward() * (SIGHT_RANGE * reach) - start;
        if direction(offset).dot(&eye.forward()) < 0.5 {
            return (start, eye.forward());
        }
        let (straight, gravity) = (Angles::facing(offset), -tick.gravity().y * flight.gravity_scale);
        let lift = launch_angles(offset, speed, gravity)
            .map_or(MOST_LIFT.copysign(gravity), |angles| angles.low.pitch - straight.pitch);
        let lift =
            lift.clamp(-MOST_LIFT, MOST_LIFT) * if reach < 1.0 { 1.0 } else { straight.pitch.to_radians().cos() };
        (start, Angles { pitch: straight.pitch + lift, ..straight }.rotation() * Vec3::z())
    }

    /// Of the bodies in sight that can move, the one nearest the crosshair, within `cone` degrees and `range` m.
    pub fn lock(&self, tick: &Tick, cone: f32, range: f32) -> Option<Handle<Node>> {
        let eye = self.eye.unwrap_or(self.muzzle);
        let candidates = tick.solids().moving_bodies(self.filter).filter_map(|(body, centre, radius)| {
            let offset = centre - eye.position;
            let aside = offset.angle(&eye.forward()).to_degrees();
            let is_in_sight = || tick.solids().ray(eye.position, offset, self.filter.and_ignoring(body)).is_none();
            (radius < LARGEST_TARGET && offset.norm() < range && aside < cone && is_in_sight()).then_some((body, aside))
        });
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(body, _)| body)
    }
}
