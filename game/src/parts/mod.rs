//! Scripts that do one thing for whatever they are put on, and pieces for a pawn's script to embed.
//! Each file or folder uses only public items, so it can be copied into a game and changed.

mod figure;
mod gravity_zone;
mod jump_pad;
mod ladder;
mod monitor;
mod rotors;
mod sound;
mod spring_arm;
mod throttle;
mod thruster;
mod trigger;
mod vantage;
mod water;
mod wind;

pub use figure::{figure_machine, gait_machine, Clips, Figure};
pub use gravity_zone::{GravityZone, ZoneShape};
pub use jump_pad::JumpPad;
pub use ladder::Ladder;
pub use monitor::Monitor;
pub use rotors::Rotors;
pub use sound::{replay, tune};
pub use spring_arm::SpringArm;
pub use throttle::Throttle;
pub use thruster::Thruster;
pub use trigger::Trigger;
pub use vantage::{Grip, Vantage};
pub use water::Water;
pub use wind::Wind;
