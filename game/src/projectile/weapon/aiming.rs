//! Where a weapon points: at the point in its pawn's command, else along the pawn's sight, else along its muzzle.

use super::muzzle::Muzzle;
use pawnkit::{
    control::{pawn_at, Command},
    motion::flight::{launch_angles, GravityFrame},
    prelude::*,
};

/// The most that a shot is lifted to make up for its drop, in degrees. More would be a lob.
const MOST_LIFT: f32 = 15.0;
/// Bodies larger than this radius, in m, are scenery and are not locked on.
const LARGEST_TARGET: f32 = 3.5;
/// The cosine of the widest angle at which a point is still ahead.
const AHEAD: f32 = 0.5;
/// Beyond this, in m, a point may be just where a line of sight gave out.
const FAR: f32 = Command::AIM_RANGE * 0.9;
/// A far point is on a solid that is this near to it, in m.
const ON_SOLID: f32 = 0.5;

/// What a weapon is told to shoot at, in one tick.
pub(super) struct Aim<'a> {
    muzzle: &'a Muzzle,
    /// `None` without a pawn.
    sight: Option<Pose>,
    commanded: Option<Vec3>,
}

impl<'a> Aim<'a> {
    pub fn new(graph: &Graph, muzzle: &'a Muzzle) -> Self {
        let pawn = pawn_at(graph, muzzle.shooter);
        Self {
            muzzle,
            sight: pawn.map(|pawn| pawn.sight(graph, muzzle.shooter)),
            commanded: pawn.and_then(|pawn| pawn.command().aim),
        }
    }

    /// The unit direction from `start` for a shot at `speed`, which falls with so many times gravity.
    pub fn direction(&self, tick: &Tick, start: Vec3, speed: f32, gravity_scale: f32) -> Vec3 {
        let Some(sight) = self.sight else { return self.muzzle.pose.forward() };
        let point = self.commanded.unwrap_or_else(|| self.end_of(tick, &sight));
        if !self.is_ahead(&sight, point - start) {
            return sight.forward();
        }
        let gravity = tick.gravity_at(start);
        let frame = GravityFrame::of(gravity);
        let offset = frame.local(point - start);
        let straight = Angles::facing(offset);
        let mut lift = lift_to(offset, speed, gravity.norm() * gravity_scale);
        if offset.norm() > FAR && self.is_in_the_air(tick, point) {
            // With nothing to reach, a steep throw needs little lift, and a full one would go over backwards.
            lift *= straight.pitch.to_radians().cos();
        }
        frame.rotation(Angles { pitch: straight.pitch + lift, ..straight }) * FORWARD
    }

    /// Of the bodies in sight that can move, the one nearest the aim, within `cone` degrees and `range` m.
    pub fn lock(&self, tick: &Tick, cone: f32, range: f32) -> Option<Handle<Node>> {
        let sight = self.sight.unwrap_or(self.muzzle.pose);
        let point = self.commanded.filter(|point| self.is_ahead(&sight, point - self.muzzle.pose.position));
        let line = point.map_or(sight.forward(), |point| point - sight.position);
        let filter = self.muzzle.filter();
        let candidates = tick.solids().moving_bodies(filter).filter_map(|(body, centre, radius)| {
            let offset = centre - sight.position;
            let aside = offset.angle(&line).to_degrees();
            let is_in_sight = || tick.solids().ray(sight.position, offset, filter.and_ignoring(body)).is_none();
            (radius < LARGEST_TARGET && offset.norm() < range && aside < cone && is_in_sight()).then_some((body, aside))
        });
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(body, _)| body)
    }

    /// The first solid along `sight`, or the end of its range.
    fn end_of(&self, tick: &Tick, sight: &Pose) -> Vec3 {
        let hit = tick.solids().ray(sight.position, sight.forward() * Command::AIM_RANGE, self.muzzle.filter());
        sight.position + sight.forward() * (Command::AIM_RANGE * hit.map_or(1.0, |hit| hit.share))
    }

    /// Whether a shot along `offset` would go forwards: as the pawn looks, or as the weapon is mounted.
    fn is_ahead(&self, sight: &Pose, offset: Vec3) -> bool {
        [sight, &self.muzzle.pose].iter().any(|pose| direction(offset).dot(&pose.forward()) >= AHEAD)
    }

    fn is_in_the_air(&self, tick: &Tick, point: Vec3) -> bool {
        tick.solids().overlap(Capsule::ball(point, ON_SOLID), 0.0, self.muzzle.filter()).is_none()
    }
}

/// The degrees above the straight line that make up for a shot's drop, as far as is allowed.
fn lift_to(offset: Vec3, speed: f32, gravity: f32) -> f32 {
    let exact = launch_angles(offset, speed, gravity).map(|angles| angles.low.pitch - Angles::facing(offset).pitch);
    exact.unwrap_or(MOST_LIFT.copysign(gravity)).clamp(-MOST_LIFT, MOST_LIFT)
}
