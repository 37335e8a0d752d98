//! An upright capsule at a velocity that its pawn chooses.

mod bearing_down;
mod clearing;
mod falling;
mod footing;
mod gliding;
mod node;
mod pace;
mod pushing;
mod riding;
mod settings;
mod state;
mod step;
mod tipping;
mod walking;

pub use settings::GroundMovement;
pub use state::GroundState;
pub use step::{GroundInput, Moved};
pub use tipping::Tipping;
