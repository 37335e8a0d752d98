//! Finding a path. The mesh is baked from the level's collision, a tile at a time, where a search needs it.
//!
//! A script asks with `Tick::ask_for_path`. To follow a path as well, use `ai::Guide`.

mod baking;
mod drops;
mod ends;
mod flight;
mod frontier;
mod gauge;
mod grid;
mod job;
mod lines;
mod memo;
mod mesh;
mod outlines;
mod path;
mod planner;
mod scenery;
mod scout;
mod search;
mod smoothing;
mod survey;
mod tile;

pub use crate::environment::Passage;
pub use gauge::{Gauge, Locomotion};
pub use path::{Ending, Leg, Path, Request};
pub use scout::Scout;

pub(crate) use memo::Memo;
pub(crate) use planner::Planner;
pub(crate) use survey::Standing;
