//! The pure step before physics.

use super::{state::Standstill, GroundMovement, GroundState};
use crate::{
    collide::Contact,
    math::{direction, is_finite, Pose, Quat, Vec3, ZERO},
    motion::{
        modes::{self, Going, Gone},
        Effects, Push, Surroundings, Up,
    },
};
use std::ops::ControlFlow;

/// What is asked of a [`GroundMovement`] in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GroundInput {
    /// In the world, in m/s. Only its horizontal part counts.
    pub velocity: Vec3,
    /// How it is turned afterwards.
    pub rotation: Quat,
}

impl GroundInput {
    /// Going at `velocity`, turned to `rotation`.
    pub fn new(velocity: Vec3, rotation: Quat) -> Self {
        Self { velocity, rotation }
    }
}

/// What came of a step of [`GroundMovement`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Moved {
    /// How far it went.
    pub offset: Vec3,
    /// The part of its rise or drop that came from steps, which a view should smooth out.
    pub stepped: f32,
    /// What turned it aside, if anything did.
    pub wall: Option<Contact>,
}

impl GroundMovement {
    /// Takes `state` through `dt` seconds. It reads only the settings of `self`.
    pub fn advance(
        &self,
        state: &mut GroundState,
        input: GroundInput,
        around: &Surroundings,
        dt: f32,
    ) -> (Moved, Effects) {
        let up = state.up();
        let velocity = if is_finite(input.velocity) { up.horizontal(input.velocity) } else { ZERO };
        let input = GroundInput { velocity, ..input };
        if self.goes_on_standing(state, input, around) {
            return Default::default();
        }
        let walker = self.walker(state, around);
        // Its up may have turned since it found this ground.
        state.footing.support.take_if(|ground| !walker.is_walkable(ground.face));
        let start = state.pose.position;
        let arriving = velocity + up * state.vertical_speed();
        let gone = match state.get_clear(&walker, velocity, around, dt) {
            ControlFlow::Continue(feet) => {
                let gravity = up.height(around.gravity) * *self.gravity_scale;
                modes::step(&mut state.footing, &Going { walker, start, feet, velocity, gravity, dt })
            }
            ControlFlow::Break(feet) => {
                state.footing.set_vertical_speed(0.0, up);
                Gone { feet, stepped: 0.0, wall: None, struck: None }
            }
        };
        let moved = Moved { offset: gone.feet - start, stepped: gone.stepped, wall: gone.wall };
        state.pose = Pose { position: gone.feet, rotation: input.rotation };
        state.own_velocity = match gone.wall {
            Some(_) => (up.horizontal(moved.offset) / dt - state.slip()).cap_magnitude(velocity.norm()),
            None => velocity,
        };
        let mut effects = Effects::default();
        if let Some(contact) = gone.wall.or(gone.struck) {
            effects.bump = state.bumper.touch(contact, arriving, around, dt);
            effects.push = self.push(&contact, velocity, up, around, dt);
        }
        (moved, effects)
    }

    /// Shortens the capsule of `state` by `lowering` m, or lets it grow back if there is room.
    pub fn crouch(&self, state: &mut GroundState, lowering: f32, around: &Surroundings) {
        let growth = state.lowered_by - lowering;
        if growth <= 0.0 || self.walker(state, around).sweep(state.pose.position, state.up() * growth).is_none() {
            state.lowered_by = lowering;
        }
    }

    /// Notes whether it stands still on fixed ground. Returns whether it already did, with nothing changed since.
    fn goes_on_standing(&self, state: &mut GroundState, input: GroundInput, around: &Surroundings) -> bool {
        let is_still = input.velocity == ZERO
            && input.rotation == state.pose.rotation
            && state.footing.free_velocity == ZERO
            && state.support().is_some_and(|ground| !ground.can_move);
        let standstill = is_still.then(|| Standstill::new(self.shape_of(state), around.solids.fixed_version()));
        let before = std::mem::replace(&mut state.stood, standstill);
        is_still && before == standstill
    }

    fn push(&self, contact: &Contact, velocity: Vec3, up: Up, around: &Surroundings, dt: f32) -> Option<Push> {
        let mass = around.mass_of(contact.body)?;
        let away = -direction(up.horizontal(contact.normal));
        let lag = (velocity - around.velocity_of(contact.body)?).dot(&away).max(0.0);
        let impulse = away * (mass.kilograms * lag).min(*self.push_force * dt);
        Some(Push::Impulse { body: contact.body, impulse })
    }
}
