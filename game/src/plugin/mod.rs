//! The engine's plugin, which joins the simulation to its players, cameras and window.

mod ending;
mod engine_calls;
mod errands;
#[cfg(target_arch = "wasm32")]
mod in_browser;
mod journey;
mod kit;
mod levels;
#[cfg(feature = "hot-reload")]
mod live_edits;
#[cfg(feature = "net")]
mod networking;
mod options;
mod running;
mod saves;
mod scenario;
mod session;
#[cfg(feature = "net")]
mod sharing;
mod stock;
mod ticking;

pub use kit::Pawnkit;

pub(crate) use ending::{fail, list_failures};
pub(crate) use running::Running;
pub(crate) use scenario::{InputLog, PlayerState, Scenario, Staging};
