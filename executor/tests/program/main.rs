//! The real executor, run as a user runs it.

mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod elsewhere;
mod network;
mod outputs;
mod playtests;
mod saves;
#[cfg(target_os = "linux")]
mod split_screen;
mod support;
#[cfg(target_os = "linux")]
mod window;
