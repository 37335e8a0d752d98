//! Looking before it steps.

use super::traveller::Traveller;
use pawnkit::prelude::*;

/// The share of its radius that it feels for the ground with, so that a crack is no cliff.
const FOOT_SHARE: f32 = 0.5;

/// Whether the ground at `point` is more than `drop` m lower than a slope from `feet` would leave it.
pub fn is_cliff(me: &Traveller, feet: Vec3, point: Vec3, drop: f32) -> bool {
    let gauge = &me.physique.gauge;
    let way = horizontal(point - feet);
    let rise = way.norm() * gauge.slope.min(45.0).to_radians().tan();
    let radius = gauge.radius * FOOT_SHARE;
    let lift = UP * (gauge.step + rise + radius);
    let down = UP * -(gauge.step + 2.0 * rise + drop.max(gauge.step));
    let filter = Filter::ignoring(me.node).with_groups(gauge.groups);
    // Beyond a wall there need be no ground.
    me.solids.sweep(Capsule::ball(feet + way + lift, radius), down, filter).is_none()
        && me.solids.ray(feet + lift, way, filter).is_none()
}
