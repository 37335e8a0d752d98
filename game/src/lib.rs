//! One controller, the player's soul, moves between bodies: cameras, characters, a drone and
//! vehicles, with projectiles that fly, bounce and home. For the Fyrox engine.
//!
//! Add [`Pawnkit`] to an executor and an editor, and drag a prefab into a level. To write a script,
//! start from [`prelude`]; to test one, from [`Rig`]. The manual is in the project's `docs` folder.

#![warn(missing_docs)]

// A module imports only from those above it. The blank lines keep rustfmt from sorting them.
mod engine;

pub mod math;

pub mod nodes;

mod files;

mod shaders;

pub mod input;

pub mod sweep;

pub mod script;

pub mod motion;

mod physics;

pub mod control;

pub mod prelude;

pub mod parts;

pub mod projectile;

pub mod pawns;

pub mod level;

mod ui;

mod playtest;

pub mod playground;

mod app;

pub use app::{hot, run, run_hot, Pawnkit, Rig, TICK_RATES};
pub use files::FileError;
pub use playtest::Block;

const COPY_STOCK_ADVICE: &str = "If it is a stock file, run `pawnkit-stock` in the project's folder to copy it in \
    (get it with `cargo install --git URL pawnkit-stock`, where URL is that of the `pawnkit` dependency).";
