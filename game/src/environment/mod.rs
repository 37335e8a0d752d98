//! What a place does to a body: its wind, its gravity, its water, its ladders and the ways through it.

mod air;
mod gravity;
mod ladders;
mod volume;
mod water;
mod ways;
mod whole;

pub use air::{Air, Draught};
pub use gravity::{Gravity, Pull};
pub use ladders::{Ladders, Rungs};
pub use volume::Volume;
pub use water::{Pool, Waters, Wet};
pub use ways::{Link, Opener, Passage, Ways};
pub use whole::Environment;
