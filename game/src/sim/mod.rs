//! The simulation: the order of a tick, snapshots and saved games. It knows nothing of players, cameras or windows.

mod arriving;
mod changes;
mod differences;
mod index;
mod movers;
mod new_scripts;
mod order;
mod pawn_kind;
mod peer;
mod saved;
mod seating;
mod simulation;
mod snapshot;

pub use snapshot::{Snapshot, SnapshotError};

pub(crate) use arriving::Party;
pub(crate) use index::SceneIndex;
pub(crate) use order::CommandSource;
pub(crate) use peer::Peer;
#[cfg(feature = "net")]
pub(crate) use saved::copies;
pub(crate) use saved::{Placed, Prepared, Resumption, SavedGame};
pub(crate) use simulation::{Progress, Simulation, Unannounced};
pub(crate) use snapshot::Shelf;
