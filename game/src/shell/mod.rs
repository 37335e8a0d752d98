//! The ways to run the plugin as a program: from the command line, and with hot reload.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "hot-reload")]
pub mod hot;
#[cfg(feature = "hot-reload")]
mod rebuilder;
#[cfg(feature = "cli")]
mod windowed;

#[cfg(feature = "cli")]
pub use cli::run;
#[cfg(all(feature = "cli", feature = "hot-reload"))]
pub use cli::run_hot;
