//! A flier on its path.

use super::{track::Track, traveller::Traveller};
use pawnkit::{ai::Goal, prelude::*};

/// It heads for the point of its leg that is so many m on, which keeps it to that line.
const LOOKAHEAD: f32 = 3.0;
/// It takes a corner at so many m/s, and may be faster by `SLOWING` for each m before.
const CORNER_SPEED: f32 = 1.0;
const SLOWING: f32 = 0.7;
/// More than so many degrees off course, it all but stands to turn.
const OFF_COURSE: f32 = 30.0;
/// How many m ahead it looks for what has come into its way.
const SIGHT: f32 = 25.0;

pub fn goal(me: &Traveller, track: &Track, speed: f32) -> Goal {
    let corner = track.current().to;
    if track.is_plain() {
        return Goal::new(me.offset_to(corner), speed);
    }
    let on_leg = track.nearest_on_leg(me);
    let carrot = on_leg + (corner - on_leg).cap_magnitude(LOOKAHEAD);
    let most = if track.is_on_last_leg() { speed } else { CORNER_SPEED + SLOWING * me.offset_to(corner).norm() };
    let level = horizontal(me.offset_to(carrot));
    let must_turn = me.pawn.handling() == Handling::Flies
        && level.norm() > LOOKAHEAD / 2.0
        && level.angle(&horizontal(me.pose.forward())).to_degrees() > OFF_COURSE;
    Goal::new(me.offset_to(carrot), speed.min(if must_turn { CORNER_SPEED } else { most }))
}

/// Whether something is now between it and the end of its leg, short of `reach` m from a goal.
pub fn is_blocked(me: &Traveller, track: &Track, reach: f32) -> bool {
    let offset = me.offset_to(track.current().to);
    let radius = me.physique.gauge.radius;
    let spare = if track.is_on_last_leg() { reach.max(2.0 * radius) } else { 0.0 };
    let motion = offset.cap_magnitude((offset.norm() - spare).clamp(0.0, SIGHT));
    me.solids.sweep(Capsule::ball(me.pose.position, radius), motion, me.filter()).is_some()
}
