//! The simulation, apart from its players and from what is shown.

mod commands;
mod games;
mod players;
mod replay;
mod snapshots;
pub mod yard;
