//! The pure step.

use super::{CharacterInput, CharacterMovement, CharacterState};
use crate::motion::{
    modes::{self, Going, Mode},
    Effects, Moved, Surroundings, Tipping,
};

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
        self.advance_with(state, input, around, dt, &mut [])
    }

    /// The same with modes of a game's own, which come before the stock ones, in their order.
    pub fn advance_with(
        &self,
        state: &mut CharacterState,
        input: CharacterInput,
        around: &Surroundings,
        dt: f32,
        own_modes: &mut [&mut dyn Mode],
    ) -> (Moved, Effects) {
        let mut going = Going::new(&self.ground, state, input, around, dt);
        modes::take_turn(self, own_modes, &mut going);
        going.outcome()
    }

    /// See [`GroundMovement::tip`](crate::motion::GroundMovement::tip).
    pub fn tip(&self, state: &mut CharacterState, around: &Surroundings, dt: f32) -> Option<Tipping> {
        let tipping = self.ground.tip(&mut state.ground, around, dt)?;
        state.legs.velocity = tipping.turn * state.legs.velocity;
        Some(tipping)
    }
}
