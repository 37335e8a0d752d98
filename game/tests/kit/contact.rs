//! Contact with moving bodies, mesh floors and tight places.

mod among_movers;
mod bodies;
mod characters;
mod floors;
mod playtests;
pub mod scenery;
mod shots;
