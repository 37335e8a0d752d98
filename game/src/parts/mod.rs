//! Scripts that do one thing for whatever they are put on, and pieces for a pawn's script to embed.
//! Each file uses only public items, so it can be copied into a game and changed.

mod figure;
mod gait;
mod monitor;
mod rotors;
mod sound;
mod spring_arm;
mod throttle;
mod thruster;
mod trigger;
mod vantage;
mod wind;

pub use figure::Figure;
pub use gait::{add_gait_machine, gait_machine};
pub use monitor::Monitor;
pub use rotors::Rotors;
pub use sound::{replay, tune};
pub use spring_arm::SpringArm;
pub use throttle::Throttle;
pub use thruster::Thruster;
pub use trigger::Trigger;
pub use vantage::{Grip, Vantage};
pub use wind::Wind;
