//! The pure steps, before physics and after.

use super::{FloatingMovement, FloatingState};
use crate::{
    collide::{Capsule, Nature},
    math::{approach_vector, is_finite, Pose, Quat, Vec3, ZERO},
    motion::{
        slide,
        swept::{ease_out, give_way, is_inside, pass_push_on, GivenWay, Squeeze},
        Effects, Surroundings,
    },
};
use smart_default::SmartDefault;

/// It slows when it is asked for less than this share of its speed.
const SLOWING: f32 = 0.99;
/// Stands in for a `max_speed` of 0, in m/s.
const LEAST_TOP_SPEED: f32 = 0.01;
/// How fast it loses what a launch or a push has given it, in m/s².
const DRIFT_DECELERATION: f32 = 10.0;

/// What is asked of a [`FloatingMovement`] in one step.
#[derive(Clone, Copy, Debug, SmartDefault)]
#[non_exhaustive]
pub struct FloatingInput {
    /// Where to go, in the world. A length of 1 or more is top speed.
    pub direction: Vec3,
    /// How it is turned afterwards.
    pub rotation: Quat,
    /// Scales its speed and acceleration.
    #[default(1.0)]
    pub boost: f32,
}

impl FloatingInput {
    /// Going along `direction` with no boost, turned to `rotation`.
    pub fn new(direction: Vec3, rotation: Quat) -> Self {
        Self { direction, rotation, ..Self::default() }
    }
}

impl FloatingMovement {
    /// Takes `state` through `dt` seconds. It reads only the settings of `self`.
    pub fn advance(&self, state: &mut FloatingState, input: FloatingInput, around: &Surroundings, dt: f32) -> Effects {
        let wanted = input.direction.cap_magnitude(1.0) * *self.max_speed * input.boost;
        let wanted = if is_finite(wanted) { wanted } else { ZERO };
        let before = state.velocity;
        state.velocity = self.accelerated(before, wanted, input.boost, dt);
        let drift = state.drift;
        state.drift = approach_vector(drift, ZERO, DRIFT_DECELERATION * dt);
        let mut motion = (before + state.velocity + drift + state.drift) * (dt / 2.0);
        let mut effects = Effects::default();
        if *self.collide && motion != ZERO {
            let is_crushed = state.squeeze == Squeeze::Crushed;
            let filter = if is_crushed { around.filter.only(Nature::Fixed) } else { around.filter };
            let slid = slide(around.solids, self.shape(state.pose.position), motion, filter);
            effects.bump = slid.first.and_then(|contact| state.bumper.touch(contact, before + drift, around, dt));
            state.drift = slid.planes.clip(state.drift);
            // While it pushes on, the wall takes only the part that points into it.
            let pushes_on = slid.planes.clip(wanted) != wanted;
            if !pushes_on {
                state.velocity = slid.planes.clip(state.velocity);
            }
            motion = slid.offset;
        }
        state.pose = Pose { position: state.pose.position + motion, rotation: input.rotation };
        effects
    }

    /// Takes `state` through the physics step of `dt` seconds that has just been made: it gets out of anything that
    /// it is inside, or that moved into it.
    pub fn follow_physics(&self, state: &mut FloatingState, around: &Surroundings, dt: f32) -> Effects {
        if !*self.collide {
            return Effects::default();
        }
        let start = self.shape(state.pose.position);
        let may_be_pushed = state.squeeze != Squeeze::Crushed && around.solids.is_near_movers(start, around.node());
        let GivenWay { mut offset, had_room } = if may_be_pushed {
            give_way(around.solids, start, ZERO, around.filter, state.up)
        } else {
            GivenWay { offset: ZERO, had_room: true }
        };
        let shape = start.moved(offset);
        let push = if offset == ZERO { None } else { pass_push_on(shape, offset, around, dt) };
        let crush = state.squeeze.update(shape, had_room, around);
        if state.squeeze == Squeeze::Free && (state.parting.is_going_on(around) || is_inside(shape, around)) {
            offset += way_clear(state, shape, around, dt);
        }
        state.pose.position += offset;
        Effects { push, crush, ..Effects::default() }
    }

    fn accelerated(&self, velocity: Vec3, wanted: Vec3, boost: f32, dt: f32) -> Vec3 {
        let is_slowing = wanted.norm() < velocity.norm() * SLOWING;
        let rate = match is_slowing {
            true if wanted == ZERO => *self.deceleration,
            true => self.deceleration.max(*self.acceleration),
            false => *self.acceleration,
        };
        let pace = boost.max(velocity.norm() / self.max_speed.max(LEAST_TOP_SPEED));
        approach_vector(velocity, wanted, rate * pace * dt)
    }
}

/// This tick's move out of solids, or else away from other pawns.
fn way_clear(state: &mut FloatingState, shape: Capsule, around: &Surroundings, dt: f32) -> Vec3 {
    ease_out(around.solids, shape, around.filter, state.up, dt).unwrap_or_else(|| {
        let apart = state.parting.step(shape, state.pose.position, state.up, around, dt);
        slide(around.solids, shape, apart, around.filter.without(Nature::Swept)).offset
    })
}
