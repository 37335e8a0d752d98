//! A capsule in the air, or sliding down what is too steep to stand on.

use super::{Footing, Going, Gone};
use crate::{
    collide::{Contact, Planes},
    math::Vec3,
    motion::{Support, Walker},
};

/// A roof that faces down more than this ends a jump. A steeper one is slid along.
const ROOF_NORMAL: f32 = -0.5;

pub fn step(footing: &mut Footing, going: &Going) -> Gone {
    let Going { walker, dt, .. } = going;
    let across = walker.slide_across(going.feet, going.velocity * *dt, walker.up.vector());
    let before = footing.free_velocity;
    let after = before + walker.up * (going.gravity * dt);
    let (fallen, touched) = walker.fall(across.feet, (before + after) * (dt / 2.0));
    match (fallen.support, &fallen.wall) {
        (Some(support), _) => footing.land_on(support),
        (None, Some(struck)) => footing.free_velocity = deflected(after, struck, &touched, walker),
        (None, None) => footing.free_velocity = after,
    }
    // It also lands when it comes within a hair of the ground, with no hit.
    let struck = fallen.wall.or(fallen.support.map(Support::contact));
    Gone { feet: fallen.feet, stepped: 0.0, wall: across.wall, struck }
}

/// What is left of `velocity` once it has struck something that it cannot stand on.
fn deflected(velocity: Vec3, struck: &Contact, touched: &Planes, walker: &Walker) -> Vec3 {
    let up = walker.up;
    let rising = up.height(velocity);
    if up.height(struck.normal) < ROOF_NORMAL {
        let roof_rising = up.height(walker.solids.velocity_at(struck.collider, struck.point));
        up.with_height(velocity, rising.min(roof_rising.max(0.0)))
    } else if rising < 0.0 {
        // A slope takes the speed into it, so it leaves the foot with no more than the drop gave it.
        touched.clip(velocity)
    } else {
        velocity
    }
}
