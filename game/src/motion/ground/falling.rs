//! A capsule in the air, or sliding down what is too steep to stand on.

use super::{
    footing::Footing,
    pace::{Gone, Pace},
};
use crate::{
    collide::{Contact, Planes},
    math::{Vec3, ZERO},
    motion::{slide, Support, Walker},
};

/// A roof that faces down more than this ends a jump. A steeper one is slid along.
const ROOF_NORMAL: f32 = -0.5;
/// Slower than this over the ground, in m/s, it has only jumped or dropped.
const FLUNG: f32 = 1e-3;
/// One that comes down more slowly than this, in m/s, and at a flat angle, skids on.
const GRAZING_DROP: f32 = 2.0;

pub fn step(footing: &mut Footing, pace: &Pace) -> Gone {
    let Pace { walker, dt, .. } = pace;
    let across = walker.slide_across(pace.feet, pace.velocity * *dt, walker.up.vector());
    let before = footing.free_velocity;
    let after = before + pace.gravity * *dt;
    let motion = (before + after) * (dt / 2.0);
    let (fallen, touched) = walker.fall(across.feet, motion);
    let is_flung = walker.up.horizontal(before).norm() > FLUNG;
    match (fallen.support, &fallen.wall) {
        (Some(support), _) => {
            footing.land_on(support);
            let level = walker.up.horizontal(after);
            if -walker.up.height(after) < GRAZING_DROP.min(level.norm() / 2.0) {
                footing.free_velocity = level;
            }
        }
        (None, Some(struck)) => {
            if let Some(feet) = is_flung.then(|| walker.vault(across.feet, motion, fallen.feet, struck)).flatten() {
                footing.free_velocity = after;
                return Gone { feet, stepped: walker.up.height(feet - across.feet - motion), wall: None, struck: None };
            }
            let left = deflected(after, struck, &touched, walker);
            footing.free_velocity = if is_flung { touched.clip(left) } else { left };
        }
        (None, None) => footing.free_velocity = after,
    }
    // It also lands when it comes within a hair of the ground, with no hit.
    let struck = fallen.wall.or(fallen.support.map(Support::contact));
    Gone { feet: fallen.feet, stepped: 0.0, wall: across.wall, struck }
}

/// The same while it is still turning to face gravity, when it can land on nothing.
pub fn tumble(footing: &mut Footing, pace: &Pace) -> Gone {
    let Pace { walker, dt, .. } = pace;
    let gained = pace.gravity * *dt;
    let motion = (pace.velocity + footing.free_velocity + gained / 2.0) * *dt;
    let slid = slide(walker.solids, walker.shape.moved(pace.feet), motion, walker.filter);
    footing.support = None;
    footing.carried_velocity = ZERO;
    footing.free_velocity = slid.planes.clip(footing.free_velocity + gained);
    Gone { feet: pace.feet + slid.offset, stepped: 0.0, wall: None, struck: slid.first }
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
