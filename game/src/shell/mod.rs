//! The ways to run the plugin as a program: from the command line, with hot reload, and in a browser.

#[cfg(all(feature = "cli", target_arch = "wasm32"))]
mod browser;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod cli;
#[cfg(feature = "cli")]
mod flags;
#[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
pub mod hot;
#[cfg(feature = "cli")]
mod networked;
#[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
mod rebuilder;
#[cfg(feature = "cli")]
mod windowed;

#[cfg(all(feature = "cli", target_arch = "wasm32"))]
pub use browser::*;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub use cli::*;
