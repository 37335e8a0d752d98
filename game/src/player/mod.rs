//! The people at this machine: their devices, settings, menus and HUDs, and the commands that they give.

mod aiming;
mod choosing;
mod commanding;
mod events;
mod house;
mod local_player;
mod menu_source;
mod players;
mod screen;
mod situation;
mod source;

pub(crate) use players::LocalPlayers;
pub(crate) use source::PlayersAtWindow;
