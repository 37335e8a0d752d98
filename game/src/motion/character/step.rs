//! The pure step.

use super::{CharacterMovement, CharacterState};
use crate::{
    math::{approach_vector, is_finite, Quat, Vec3, ZERO},
    motion::{Effects, GroundInput, GroundState, Moved, Surroundings},
};

/// Seconds of slack, so that a grace of 0 still covers the tick of the press.
const SAME_TICK: f32 = 1e-4;
/// Stands in for an `acceleration_time` of 0, in seconds.
const AT_ONCE: f32 = 1e-4;

/// How a [`CharacterMovement`] is to go in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// Where to walk, in the world. A length of 1 or more is full speed.
    pub direction: Vec3,
    /// Whether sprint is held.
    pub sprint: bool,
    /// Whether crouch is held.
    pub crouch: bool,
    /// Whether jump was pressed in this tick.
    pub jump: bool,
}

/// All that is asked of a [`CharacterMovement`] in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CharacterInput {
    /// Where and how to go.
    pub stride: Stride,
    /// How it is turned afterwards.
    pub rotation: Quat,
}

impl CharacterInput {
    /// Taking `stride`, turned to `rotation`.
    pub fn new(stride: Stride, rotation: Quat) -> Self {
        Self { stride, rotation }
    }
}

impl CharacterMovement {
    /// Takes `state` through `dt` seconds. It reads only the settings of `self`.
    /// After physics, give the state's `ground` to [`GroundMovement::follow_physics`](crate::motion::GroundMovement::follow_physics).
    pub fn advance(
        &self,
        state: &mut CharacterState,
        input: CharacterInput,
        around: &Surroundings,
        dt: f32,
    ) -> (Moved, Effects) {
        let CharacterInput { stride, rotation } = input;
        let crouch_depth = *self.ground.height * (1.0 - *self.crouch_height_factor);
        self.ground.crouch(&mut state.ground, if stride.crouch { crouch_depth } else { 0.0 }, around);
        self.jump_if_wanted(state, stride.jump, dt);
        let wanted = self.wanted_velocity(&state.ground, stride);
        self.accelerate(state, wanted, dt);

        let CharacterState { ground, legs } = state;
        let (moved, effects) = self.ground.advance(ground, GroundInput::new(legs.velocity, rotation), around, dt);
        // Speed into a wall is kept while it pushes on, so it clears the top of a jump at full pace.
        if moved.wall.is_some_and(|wall| wanted.dot(&ground.up().horizontal(wall.normal)) >= 0.0) {
            legs.velocity = (ground.up().horizontal(moved.offset) / dt).cap_magnitude(legs.velocity.norm());
        }
        (moved, effects)
    }

    fn jump_if_wanted(&self, state: &mut CharacterState, is_pressed: bool, dt: f32) {
        let CharacterState { ground, legs } = state;
        legs.jump_wanted_for = if is_pressed { *self.landing_grace + SAME_TICK } else { legs.jump_wanted_for - dt };
        legs.edge_grace_left =
            if ground.is_grounded() { *self.edge_grace + SAME_TICK } else { legs.edge_grace_left - dt };
        if legs.jump_wanted_for > 0.0 && legs.edge_grace_left > 0.0 {
            legs.jump_wanted_for = 0.0;
            legs.edge_grace_left = 0.0;
            ground.jump(*self.jump_speed);
        }
    }

    fn wanted_velocity(&self, ground: &GroundState, stride: Stride) -> Vec3 {
        let gait = if ground.lowered_by() > 0.0 {
            *self.crouch_factor
        } else if stride.sprint {
            *self.sprint_factor
        } else {
            1.0
        };
        let direction = if is_finite(stride.direction) { ground.up().horizontal(stride.direction) } else { ZERO };
        direction.cap_magnitude(1.0) * *self.speed * gait
    }

    fn accelerate(&self, state: &mut CharacterState, wanted: Vec3, dt: f32) {
        let velocity = state.legs.velocity;
        let grip = if state.ground.is_grounded() { 1.0 } else { *self.air_control };
        let acceleration = self.speed.max(velocity.norm()) / self.acceleration_time.max(AT_ONCE);
        state.legs.velocity = approach_vector(velocity, wanted, acceleration * grip * dt);
    }
}
