use super::{Going, Mode};
use crate::{
    math::{approach_vector, direction, Vec3, ZERO},
    motion::{CharacterMovement, CharacterState},
};

/// In the air: after a jump, an edge or a launch.
pub struct Falling<'a>(pub &'a CharacterMovement);

impl Falling<'_> {
    /// Above the speed that it asks for, input only turns a launch. Below, its legs take over.
    fn steer(&self, wanted: Vec3, going: &mut Going) {
        let flight = going.state.ground.slip() + std::mem::take(&mut going.state.legs.velocity);
        if flight.norm() < wanted.norm() {
            going.state.legs.is_thrown = false;
            going.state.legs.velocity = flight;
            return going.state.ground.set_slip(ZERO);
        }
        let turned = approach_vector(flight, direction(wanted) * flight.norm(), self.0.most_change(ZERO, going));
        let is_steered = wanted != ZERO && turned.dot(&flight) > 0.0;
        going.state.ground.set_slip(if is_steered { direction(turned) * flight.norm() } else { flight });
    }
}

impl Mode for Falling<'_> {
    fn name(&self) -> &'static str {
        CharacterState::AIR
    }

    fn begins(&mut self, going: &mut Going) -> bool {
        !going.state.ground.is_grounded()
    }

    fn step(&mut self, going: &mut Going) -> bool {
        self.0.crouch_if_wanted(going);
        self.0.cut_jump_if_let_go(going);
        self.0.jump_if_wanted(going);
        let wanted = self.0.wanted_velocity(going);
        if going.state.legs.is_thrown {
            self.steer(wanted, going);
        }
        if !going.state.legs.is_thrown {
            self.0.run(wanted, going);
            return !going.state.ground.is_grounded();
        }
        let flight = going.state.ground.slip();
        going.walk(ZERO);
        let has_landed = going.state.ground.is_grounded();
        if has_landed && going.state.ground.slip() == ZERO {
            // It lands on the spot, or runs on as far as it is asked to.
            going.state.legs.velocity = wanted.cap_magnitude(flight.dot(&direction(wanted)).max(0.0));
        }
        !has_landed
    }
}
