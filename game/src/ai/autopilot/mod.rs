//! Driving a pawn along waypoints, after a node, or where a script sends it.

mod aiming;
mod fields;
mod going;
mod orders;
mod part;
mod setup;

pub use fields::{Autopilot, Status};
