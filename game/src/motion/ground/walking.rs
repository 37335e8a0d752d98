//! A capsule on the ground.

use super::{
    footing::Footing,
    pace::{Gone, Pace},
};
use crate::{
    collide::Contact,
    math::{approach_vector, between, direction, Vec3, ZERO},
    motion::{Support, Up},
};

/// How fast the ground takes away a velocity that a script has given, in m/s².
const SKID_DECELERATION: f32 = 10.0;

pub fn step(footing: &mut Footing, from: Support, pace: &Pace) -> Gone {
    let up = pace.walker.up;
    let velocity = pace.velocity + skid(footing, pace);
    let walked = pace.walker.walk(pace.feet, from, velocity * pace.dt);
    if let Some(wall) = &walked.wall {
        footing.free_velocity = along_wall(footing.free_velocity, wall, up);
    }

    let offset = walked.feet - pace.start;
    let slope_rise = |support: Support| up.height(up.along_floor(up.horizontal(offset), support.face));
    let mut stepped = 0.0;
    footing.support = walked.support;
    match walked.support {
        Some(to) => {
            let rise = up.height(offset);
            stepped = rise - between(rise, slope_rise(from), slope_rise(to));
            footing.climb_speed = slope_rise(to) / pace.dt;
        }
        None => footing.set_vertical_speed(up.height(footing.carried_velocity), up),
    }
    Gone { feet: walked.feet, stepped, wall: walked.wall, struck: None }
}

/// Slows its free velocity, and returns the mean of that over the tick.
fn skid(footing: &mut Footing, pace: &Pace) -> Vec3 {
    if footing.free_velocity == ZERO {
        return ZERO;
    }
    let before = pace.walker.up.horizontal(footing.free_velocity);
    footing.free_velocity = approach_vector(before, ZERO, SKID_DECELERATION * pace.dt);
    (before + footing.free_velocity) / 2.0
}

fn along_wall(velocity: Vec3, wall: &Contact, up: Up) -> Vec3 {
    let out = direction(up.horizontal(wall.normal));
    velocity - out * velocity.dot(&out).min(0.0)
}
