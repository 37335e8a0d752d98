//! The simulation: the order of a tick, and snapshots. It knows nothing of players, cameras or windows.

mod changes;
mod index;
mod movers;
mod new_scripts;
mod order;
mod seating;
mod simulation;
mod snapshot;

pub use snapshot::{Snapshot, SnapshotError};

pub(crate) use index::SceneIndex;
pub(crate) use order::CommandSource;
pub(crate) use simulation::{Progress, Simulation};
pub(crate) use snapshot::Shelf;
