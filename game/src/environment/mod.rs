//! What a place does to a body: its wind, its gravity, its water and its ladders.

mod air;
mod gravity;
mod ladders;
mod volume;
mod water;
mod whole;

pub use air::{Air, Draught};
pub use gravity::{Gravity, Pull};
pub use ladders::{Ladders, Rungs};
pub use volume::Volume;
pub use water::{Pool, Waters, Wet};
pub use whole::Environment;
