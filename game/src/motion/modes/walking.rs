use super::{Going, Mode};
use crate::{
    math::ZERO,
    motion::{CharacterMovement, CharacterState},
};

/// On the ground.
pub struct Walking<'a>(pub &'a CharacterMovement);

impl Mode for Walking<'_> {
    fn name(&self) -> &'static str {
        CharacterState::WALK
    }

    fn begins(&mut self, going: &mut Going) -> bool {
        going.state.ground.is_grounded()
    }

    fn step(&mut self, going: &mut Going) -> bool {
        going.state.gain_footing();
        going.state.legs.is_thrown &= going.state.ground.slip() != ZERO;
        self.0.crouch_if_wanted(going);
        self.0.jump_if_wanted(going);
        self.0.run(self.0.wanted_velocity(going), going);
        going.state.ground.is_grounded()
    }
}
