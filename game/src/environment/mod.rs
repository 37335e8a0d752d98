//! What a place does to a body: its wind.

mod air;

pub use air::{Air, Draught};
