//! An upright capsule at a velocity that its pawn chooses.

mod clearing;
mod node;
mod riding;
mod settings;
mod state;
mod step;

pub use settings::GroundMovement;
pub use state::GroundState;
pub use step::{GroundInput, Moved};
