//! Walking, sprinting, crouching and jumping, on top of ground movement.

mod node;
mod settings;
mod state;
mod step;

pub use settings::CharacterMovement;
pub use state::CharacterState;
pub use step::{CharacterInput, Stride};
