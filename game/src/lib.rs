//! One controller, the player's soul, moves between bodies: cameras, characters, a drone and
//! vehicles, with projectiles that fly, bounce and home. For the Fyrox engine.
//!
//! Add [`Pawnkit`] to an executor and an editor, and drag a prefab into a level. To write a script,
//! start from [`prelude`] and [`script::Part`]; to test one, from [`Rig`]. The manual is in the project's `docs` folder.
//!
//! All the cargo features are on by default:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `ai` | Path finding, the autopilot, senses, the guard and `ClickToWalk` |
//! | `net` | Hosting and joining, and with `playtest` [`NetRig`] |
//! | `playground` | The stock level's lifts, targets and windsocks |
//! | `playtest` | [`Rig`], [`Block`], playtest files and traces |
//! | `cli` | [`run`] and its command line. It turns on `playtest` and `net` |
//! | `hot-reload` | Saved files show in the running game, and with [`hot`] saved code does |

// The engine asks for an `Arc` of types that it makes `Send` only on desktops.
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]
#![warn(missing_docs)]
// Some of what the features call on is written where its fields are.
#![cfg_attr(
    any(target_arch = "wasm32", not(all(feature = "cli", feature = "hot-reload"))),
    allow(dead_code, unused_imports)
)]

// The stock scripts name the kit as a game does, so that they can be copied out.
extern crate self as pawnkit;

// A module imports only from those above it. The blank lines keep rustfmt from sorting them.
mod engine;

pub mod math;

pub mod nodes;

mod platform;

mod files;

pub mod shaders;

pub mod input;

pub mod collide;

pub mod environment;

pub mod view;

#[cfg(feature = "ai")]
pub mod navigation;

pub mod script;

pub mod motion;

mod physics;

pub mod control;

pub mod prelude;

pub mod parts;

pub mod projectile;

pub mod pawns;

#[cfg(feature = "ai")]
pub mod ai;

#[cfg(feature = "playground")]
pub mod playground;

pub mod level;

pub mod sim;

// The simulation ends here, and knows nothing of what follows.
mod camera;

mod ui;

mod player;

#[cfg(target_arch = "wasm32")]
mod page;

mod window;

#[cfg(feature = "net")]
mod net;

#[cfg(feature = "hot-reload")]
mod live_edit;

mod plugin;

#[cfg(feature = "playtest")]
mod playtest;

mod shell;

#[doc(hidden)]
pub use collide as sweep;
pub use files::FileError;
#[cfg(feature = "net")]
pub use net::Link;
#[cfg(all(feature = "net", feature = "playtest"))]
pub use playtest::NetRig;
#[cfg(feature = "playtest")]
pub use playtest::{Block, Rig, TICK_RATES};
pub use plugin::Pawnkit;
#[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
pub use shell::hot;
#[cfg(feature = "cli")]
pub use shell::run;
#[cfg(all(feature = "cli", feature = "hot-reload"))]
pub use shell::run_hot;
