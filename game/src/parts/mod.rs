//! Scripts that do one thing for whatever they are put on, and pieces for a pawn's script to embed.
//! Each file or folder uses only public items, so it can be copied into a game and changed.

mod checkpoint;
mod collapse;
mod door;
mod exit;
mod figure;
mod gravity_zone;
mod health;
mod jump_pad;
mod ladder;
mod monitor;
mod rotors;
mod sound;
mod spring_arm;
mod switch;
mod threshold;
mod throttle;
mod thruster;
mod trigger;
mod using;
mod vantage;
mod water;
mod wind;

pub use checkpoint::Checkpoint;
pub use collapse::Collapse;
pub use door::Door;
pub use exit::Exit;
pub use figure::{figure_machine, gait_machine, Clips, Figure};
pub use gravity_zone::{GravityZone, ZoneShape};
pub use health::Health;
pub use jump_pad::JumpPad;
pub use ladder::Ladder;
pub use monitor::Monitor;
pub use rotors::Rotors;
pub use sound::{replay, tune};
pub use spring_arm::SpringArm;
pub use switch::Switch;
pub use threshold::Threshold;
pub use throttle::Throttle;
pub use thruster::Thruster;
pub use trigger::Trigger;
pub use using::use_nearest;
pub use vantage::{Grip, Vantage};
pub use water::Water;
pub use wind::Wind;
