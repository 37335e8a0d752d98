//! Sprung wheels with tyres.

mod models;
mod node;
mod roles;
mod settings;
mod setup;
mod state;
mod step;
mod suspension;
mod tyres;

pub use settings::Wheels;
pub use state::{Wheel, WheelsState};
pub use step::{Traction, WheelsInput};

use state::PerWheel;
