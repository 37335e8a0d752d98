//! The machine that decides.

mod births;
mod bodies;
mod briefing;
mod company;
mod feed;
mod guest;
mod hosting;
mod queue;
mod shots;
mod telling;
mod ticking;
mod watch;
mod world;

pub(super) use hosting::Server;
