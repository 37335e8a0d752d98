//! The soul and the body: who drives what, and the commands that pass between them.

mod bearing;
mod command;
mod company;
mod controller;
mod lineup;
mod pawn;
#[cfg(feature = "ai")]
mod released;
mod shoves;
mod upkeep;
mod view;
mod zoom;

pub use command::Command;
pub use company::MOST_PLAYERS;
pub use controller::PlayerController;
pub use pawn::{pawn_at, pawn_at_mut, pawn_holding, Cursor, Handling, Pawn, Readout};
#[cfg(feature = "ai")]
pub use released::*;
pub use view::View;
pub use zoom::Zoom;

pub(crate) use bearing::Bearing;
pub(crate) use company::add_companion;
pub(crate) use lineup::Lineup;
pub(crate) use shoves::{after_pawns, take_blow};
pub(crate) use upkeep::{after_physics, before_pawns, role_of};
