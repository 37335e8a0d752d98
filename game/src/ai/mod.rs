//! Controllers that need no player.

mod autopilot;
mod pilot;

pub use autopilot::Autopilot;
pub use pilot::{Goal, Pilot};
