//! `Pawn`: its fields, and a file for each of its jobs.

mod driving;
mod fields;
mod finding;
mod looking;
mod placing;
mod resting;
mod riding;
mod showing;
mod state;
mod tipping;

pub use fields::{Cursor, Pawn};
pub use finding::{outermost_pawn, pawn_at, pawn_at_mut, pawn_holding};
pub use state::{Handling, Readout};

pub(super) use state::Ride;
