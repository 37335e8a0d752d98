//! The pure step before physics.

use super::{
    falling,
    pace::{Gone, Pace},
    state::Standstill,
    walking, GroundMovement, GroundState,
};
use crate::{
    collide::Contact,
    math::{is_finite, Pose, Quat, Vec3, ZERO},
    motion::{Effects, Surroundings},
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
    /// Whether a character has jumped.
    pub has_jumped: bool,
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
        state.has_begun = true;
        let velocity = if is_finite(input.velocity) { up.horizontal(input.velocity) } else { ZERO };
        let input = GroundInput { velocity, ..input };
        if self.goes_on_standing(state, input, around) {
            return Default::default();
        }
        let walker = self.walker(state, around);
        // Its up may have turned since it found this ground.
        state.footing.support.take_if(|ground| !walker.is_walkable(ground.face));
        let start = state.pose.position;
        let flung = state.footing.free_velocity;
        let arriving = velocity + flung;
        let gone = match state.get_clear(&walker, velocity, around, dt) {
            ControlFlow::Continue(feet) => {
                let gravity = self.gravity(state, around);
                let pace = Pace { walker, start, feet, velocity, gravity, dt };
                match state.footing.support {
                    _ if state.is_tumbling => falling::tumble(&mut state.footing, &pace),
                    Some(support) => walking::step(&mut state.footing, support, &pace),
                    None => falling::step(&mut state.footing, &pace),
                }
            }
            ControlFlow::Break(feet) => {
                state.footing.set_vertical_speed(0.0, up);
                Gone { feet, stepped: 0.0, wall: None, struck: None }
            }
        };
        let moved = Moved { offset: gone.feet - start, stepped: gone.stepped, wall: gone.wall, has_jumped: false };
        state.pose = Pose { position: gone.feet, rotation: input.rotation };
        state.own_velocity = match gone.wall {
            Some(_) => (up.horizontal(moved.offset) / dt - state.slip()).cap_magnitude(velocity.norm()),
            None => velocity,
        };
        let mut effects = Effects::default();
        if let Some(contact) = gone.wall.or(gone.struck) {
            effects.bump = state.bumper.touch(contact, arriving, around, dt);
            effects.push = self.push_body(state, &contact, [velocity, flung], around, dt);
        }
        effects.load = self.bear_down(state, up.height(flung), around, dt);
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
            && state.support().is_some_and(|ground| !ground.can_move)
            && !state.is_tumbling;
        let standstill = is_still.then(|| Standstill::new(self.shape_of(state), around.solids.fixed_version()));
        let before = std::mem::replace(&mut state.stood, standstill);
        is_still && before == standstill
    }
}
