//! A machine that follows a server.

mod births;
mod company;
mod easing;
mod fade;
mod following;
mod inbox;
mod joining;
mod merging;
mod mirror;
mod own;
mod replay;
mod shots;
mod swing;
mod ticking;
mod track;
mod view_clock;

pub(super) use joining::Client;
