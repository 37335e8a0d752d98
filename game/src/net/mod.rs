//! One game on several machines. The server decides everything; a client sends commands, and predicts its own pawn.

mod client;
mod level;
mod link;
mod network;
mod server;
mod state;
mod wire;

pub use link::Link;

pub(crate) use level::Offer;
pub(crate) use link::{Ether, Terms, Wiring};
pub(crate) use network::{Bound, Network};
