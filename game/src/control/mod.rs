//! The soul and the body: controllers, and what they know of a pawn.

mod autopilot;
mod bearing;
mod lineup;
mod pawn;
mod pilot;
mod player;
mod player_input;
mod rotation;
mod smoothing;
mod upkeep;
mod view;

pub use autopilot::Autopilot;
pub use pawn::{Cursor, Handling, Pawn, Readout};
pub use player::PlayerController;
pub use view::View;

pub(crate) use bearing::Bearing;
pub(crate) use lineup::Lineup;
pub(crate) use pawn::{pawn_at, pawn_at_mut, pawn_holding};
pub(crate) use player_input::{Look, Seat};
pub(crate) use smoothing::Smoothing;
pub(crate) use upkeep::{after_physics, before_pawns, note_views, role_of};
pub(crate) use view::{Eye, Swing};
