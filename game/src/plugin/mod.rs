//! The engine's plugin, which joins the simulation to its players, cameras and window.

mod ending;
mod engine_calls;
mod errands;
mod journey;
mod kit;
mod levels;
#[cfg(feature = "hot-reload")]
mod live_edits;
mod options;
mod running;
mod saves;
mod scenario;
mod session;
mod stock;
mod ticking;

pub use kit::Pawnkit;

pub(crate) use ending::{fail, list_failures};
pub(crate) use running::Running;
pub(crate) use scenario::{InputLog, PlayerState, Scenario, Staging};
