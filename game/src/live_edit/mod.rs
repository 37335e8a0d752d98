//! Making each saved file take effect in the running game.

mod edits;
mod fields;
mod files;
mod instance;
mod kept_pawn;
mod loading;
mod placing;
mod prefabs;
mod registry;
mod watch;

pub(crate) use edits::{is_still_there, LiveEdits};
pub(crate) use kept_pawn::KeptPawn;
pub(crate) use prefabs::Scenes;
pub(crate) use watch::Watch;
