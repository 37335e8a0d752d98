//! Whose turn it is.

use super::{climbing, falling::Falling, mantling, swimming, walking::Walking, Going, Mode};
use crate::motion::{CharacterMovement, CharacterState};

pub const STOCK_NAMES: [&str; 5] =
    [CharacterState::WALK, CharacterState::AIR, swimming::NAME, climbing::NAME, mantling::NAME];

pub fn take_turn(movement: &CharacterMovement, own_modes: &mut [&mut dyn Mode], going: &mut Going) {
    let has_gone = own_modes.iter_mut().any(|mode| offer(*mode, going))
        || offer(&mut mantling::Mantling(movement), going)
        || offer(&mut climbing::Climbing(movement), going)
        || offer(&mut swimming::Swimming(movement), going);
    if has_gone {
        return;
    }
    if !is_on_its_own_feet(going) {
        // The script of its mode is gone.
        hand_back(going);
    }
    if Walking(movement).begins(going) {
        Walking(movement).step(going);
    } else {
        Falling(movement).step(going);
    }
    going.state.leave_mode();
}

/// Returns whether `mode` has taken the tick.
#[inline]
fn offer<M: Mode + ?Sized>(mode: &mut M, going: &mut Going) -> bool {
    let name = mode.name();
    if going.state.mode() != name {
        if !mode.begins(going) {
            return false;
        }
        take_over(name, going);
    }
    let goes_on = mode.step(going);
    // It may have ended itself by a launch.
    if !goes_on && going.state.mode() == name {
        hand_back(going);
    }
    true
}

fn take_over(name: &str, going: &mut Going) {
    let legs = &mut going.state.legs;
    legs.hold.take_if(|_| name != climbing::NAME);
    legs.pull.take_if(|_| name != mantling::NAME);
    legs.jump_wanted_for = 0.0;
    legs.edge_grace_left = 0.0;
    legs.can_cut_jump = false;
    legs.is_thrown = false;
    going.state.set_mode(name);
}

/// Its legs take up the velocity that the mode has left it with.
fn hand_back(going: &mut Going) {
    going.state.set_velocity(going.state.velocity());
}

fn is_on_its_own_feet(going: &Going) -> bool {
    [CharacterState::WALK, CharacterState::AIR].contains(&going.state.mode())
}
