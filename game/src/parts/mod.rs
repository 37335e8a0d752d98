//! Scripts that do one thing for whatever they are put on.

mod gait;
mod monitor;
mod rotors;
mod sound;
mod spring_arm;
mod thruster;
mod trigger;
mod wind;

pub use gait::gait_machine;
pub use monitor::Monitor;
pub use rotors::Rotors;
pub use spring_arm::SpringArm;
pub use thruster::Thruster;
pub use trigger::Trigger;
pub use wind::Wind;

pub(crate) use gait::add_gait_machine;
pub(crate) use sound::{replay, tune};
