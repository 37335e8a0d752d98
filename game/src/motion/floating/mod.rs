//! A ball without gravity.

mod node;
mod settings;
mod state;
mod step;

pub use settings::FloatingMovement;
pub use state::FloatingState;
pub use step::FloatingInput;
