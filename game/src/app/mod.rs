//! The plugin, and the ways to run it: in a window, headless, and with hot reload.

mod cli;
mod cursor;
mod desk;
mod gamepad;
pub mod hot;
mod kit;
mod os_events;
mod play;
mod plugin;
mod rebuilder;
mod rig;
mod saves;
mod watch;
mod window;
mod world;

pub use cli::{run, run_hot};
pub use kit::Pawnkit;
pub use rig::{Rig, TICK_RATES};
