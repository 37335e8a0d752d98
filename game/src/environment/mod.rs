//! What a place does to a body: its gravity and its wind.

mod air;

pub(crate) use air::{Air, Draught};
