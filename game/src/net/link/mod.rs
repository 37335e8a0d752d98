//! Encrypted channels between a server and its clients, over UDP or a simulated link.

mod caller;
mod carrier;
mod ether;
mod handshake;
mod listener;
mod mailbox;
mod packets;
mod wiring;

pub use ether::Link;

pub(super) use caller::Caller;
pub(crate) use ether::Ether;
pub(super) use handshake::Channel;
pub(crate) use handshake::Terms;
pub(super) use listener::Listener;
pub(super) use listener::MOST_CLIENTS;
pub(crate) use wiring::Wiring;
