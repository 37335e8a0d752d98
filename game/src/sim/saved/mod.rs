//! Saved games: a level's name, and what play has changed in it.
//!
//! Scripts' state is full of node handles, which nothing can tell from other numbers. So it is stored as it is, and
//! loading gives each node of the level the handle that it had.

mod changes;
#[cfg(feature = "net")]
pub(crate) mod copies;
mod file;
mod format;
mod keys;
mod patches;
mod placed;
mod rebuilding;
mod recording;
mod renumbering;
mod values;

pub(crate) use format::{Resumption, SavedGame};
pub(crate) use placed::{Placed, Prepared};

pub(super) use format::Nodes;
pub(super) use recording::Recorder;
