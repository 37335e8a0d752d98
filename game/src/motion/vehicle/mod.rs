//! What drives a rigid body along the ground.

mod drivetrain;
mod pedals;
mod wheels;

pub use drivetrain::{Drivetrain, DrivetrainInput, DrivetrainState};
pub use pedals::{Drive, Pedals};
pub use wheels::{Traction, Wheel, Wheels, WheelsInput, WheelsState};
