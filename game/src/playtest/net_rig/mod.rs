//! A server and its clients in one process.

mod machines;
mod playing;

pub use machines::NetRig;
