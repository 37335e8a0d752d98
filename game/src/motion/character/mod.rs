//! A character: ground movement, and the modes that it goes by.

mod adding_modes;
mod input;
mod node;
mod own_modes;
mod settings;
mod state;
mod step;

pub use input::{CharacterInput, Stride};
pub use settings::CharacterMovement;
pub use state::CharacterState;

pub(super) use state::{Hold, Pull};
