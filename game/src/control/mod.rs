//! The soul and the body: who drives what, and the commands that pass between them.

mod afar;
mod bearing;
mod command;
mod company;
mod controller;
mod lineup;
mod member;
mod outlook;
mod pawn;
mod possession;
#[cfg(feature = "ai")]
mod released;
mod seats;
mod shoves;
mod upkeep;
mod zoom;

pub use crate::view::View;
pub use command::Command;
pub use company::MOST_PLAYERS;
pub use controller::PlayerController;
pub use pawn::{outermost_pawn, pawn_at, pawn_at_mut, pawn_holding, Cursor, Handling, Pawn, Readout};
#[cfg(feature = "ai")]
pub use released::*;
pub use seats::{way_out, SEAT_HEIGHT};
pub use zoom::Zoom;

pub(crate) use afar::add_remote;
pub(crate) use bearing::Bearing;
pub(crate) use company::{add_companion, announce, unseat};
pub(crate) use lineup::Lineup;
pub(crate) use member::{Member, LONGEST_NAME};
pub(crate) use outlook::Outlook;
pub(crate) use shoves::{after_pawns, take_blow};
pub(crate) use upkeep::{after_physics, before_pawns, finish_pawn, prepare_pawn, role_of};
