//! A drone race through rings, and a new pawn, made from Pawnkit's public items.

mod race;
mod wasp;

pub use race::Race;
pub use wasp::{Wasp, DASH};

use pawnkit::{level::Project, Pawnkit};

// Links the engine as a shared library, so that the program and the game have one engine between them.
#[cfg(feature = "hot")]
use fyrox_dylib as _;

/// The kit with this game's scripts and files, and no level.
pub fn kit() -> Pawnkit {
    // The stock files come from the program, so that this repository holds them only once.
    let project = Project::at(env!("CARGO_MANIFEST_DIR")).over_built_in(pawnkit_stock::FILES);
    Pawnkit::new().register::<Race>().register::<Wasp>().with_title("Ring race").with_project(project)
}

/// The whole game.
pub fn game() -> Pawnkit {
    kit().with_level("data/levels/race.rgs")
}
