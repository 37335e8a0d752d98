//! The parts of the HUD, one to a file. `hud.rs` lists them.

mod connection;
mod curtain;
mod entries;
mod help;
mod hints;
mod notices;
mod pawn_bar;
mod readouts;
mod sights;
mod source;

pub(super) use connection::connection;
pub(crate) use curtain::Curtain;
pub(super) use entries::add_entries;
pub(super) use help::help;
pub(super) use hints::hints;
pub(crate) use notices::{missing_pad, notices};
pub(super) use pawn_bar::pawn_bar;
pub(super) use readouts::{readouts, write_value};
pub(super) use sights::{crosshair, lock_mark};
pub(crate) use source::{HudScene, HudSource};
