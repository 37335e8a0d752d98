//! The people at this machine: their devices, settings, menus and HUDs, and the commands that they give.

mod aiming;
mod choosing;
mod commanding;
mod compass;
mod events;
mod finger;
mod house;
mod local_player;
mod menu_source;
mod pad_rack;
mod players;
mod routing;
mod screen;
mod seats;
mod situation;
mod source;
mod touching;

pub(crate) use local_player::LocalPlayer;
pub(crate) use players::LocalPlayers;
pub(crate) use source::PlayersAtWindow;
