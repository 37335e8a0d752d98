//! Putting the whole simulation away, and bringing it back.

mod kept;
mod properties;
mod restoring;
mod scripts;
mod shelf;
mod taking;
mod tree;

pub use kept::{Snapshot, SnapshotError};

pub(crate) use shelf::Shelf;
