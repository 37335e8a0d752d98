//! For a script: the state that it keeps for its node, and the steps wrapped to read and write that node.

use super::{CharacterInput, CharacterMovement, CharacterState, Stride};
use crate::{
    math::{Quat, Vec3},
    motion::Moved,
    script::Tick,
};

impl CharacterMovement {
    /// A copy of the state that it keeps for its node.
    pub fn state(&self) -> CharacterState {
        CharacterState { ground: *self.ground.state(), legs: *self.live }
    }

    /// Replaces that state. Each step takes the pose from the node, so to move it move that.
    pub fn set_state(&mut self, state: CharacterState) {
        *self.ground.state_mut() = state.ground;
        *self.live = state.legs;
    }

    /// How far below its full height it is, in m.
    pub fn lowered_by(&self) -> f32 {
        self.ground.state().lowered_by()
    }

    /// See [`CharacterState::velocity`].
    pub fn velocity(&self) -> Vec3 {
        self.ground.velocity()
    }

    /// See [`CharacterState::set_velocity`].
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let mut state = self.state();
        state.set_velocity(velocity);
        self.set_state(state);
    }

    /// Forgets its motion. Call it after a teleport.
    pub fn stop(&mut self) {
        let mut state = self.state();
        state.stop();
        self.set_state(state);
    }

    /// Moves the node for one tick, and turns it to `rotation`.
    pub fn step(&mut self, tick: &mut Tick, stride: Stride, rotation: Quat) -> Moved {
        let dt = tick.dt;
        let mut legs = *self.live;
        let (ground, moved) = self.ground.on_node(tick, |ground, around| {
            let mut state = CharacterState { ground: *ground, legs };
            let outcome = self.advance(&mut state, CharacterInput::new(stride, rotation), around, dt);
            *ground = state.ground;
            legs = state.legs;
            outcome
        });
        self.set_state(CharacterState { ground, legs });
        moved
    }

    /// See [`GroundMovement::after_physics`](crate::motion::GroundMovement::after_physics).
    pub fn after_physics(&mut self, tick: &mut Tick) -> f32 {
        self.ground.after_physics(tick)
    }
}
