//! What a server and a client both know of a level: its nodes by number, and its scripts' fields by number.

mod flattening;
mod ids;
mod paths;
mod readouts;
mod scripts;
mod standing;

pub(super) use flattening::{Ledger, Naming};
pub(super) use ids::Ids;
pub(super) use readouts::READOUTS;
pub(super) use standing::{frame_of, is_machines_own, own_nodes, support_of};
