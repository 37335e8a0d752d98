//! The real game in the real engine, without a window, one tick at a time.

mod building;
mod engine_loop;
mod errands;
mod input;
mod results;
mod stepping;

pub use engine_loop::Rig;
pub use stepping::TICK_RATES;

pub(crate) use engine_loop::new_engine;
