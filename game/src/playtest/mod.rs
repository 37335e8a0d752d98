//! Playtest files, the traces that they give, and recordings, which are playtest files too.

mod block;
mod director;
mod expect;
mod file;
mod overwrite;
mod recorder;
mod setter;
mod trace;

pub use block::Block;

pub(crate) use director::Director;
pub(crate) use file::Playtest;
pub(crate) use overwrite::Written;
pub(crate) use recorder::Recorder;
pub(crate) use setter::{find_node, set_fields};
pub(crate) use trace::{window_cameras, Trace};
