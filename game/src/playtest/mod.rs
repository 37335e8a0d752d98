//! Playtest files, the traces that they give, recordings, which are playtest files too, and the rig for tests.

mod block;
mod cast;
mod cues;
mod director;
mod expect;
mod file;
#[cfg(feature = "net")]
mod net_rig;
mod overwrite;
mod recorder;
mod rig;
mod setter;
mod staging;
mod time;
mod trace;

pub use block::Block;
#[cfg(feature = "net")]
pub use net_rig::NetRig;
pub use rig::{Rig, TICK_RATES};

pub(crate) use director::Director;
pub(crate) use file::Playtest;
pub(crate) use overwrite::Written;
pub(crate) use recorder::Recording;
pub(crate) use rig::new_engine;
pub(crate) use setter::{find_node, set_fields};
pub(crate) use trace::{window_cameras, Trace};
