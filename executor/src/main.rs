//! Plays, checks and replays levels. See `--help`.

use pawnkit::{level::Project, Pawnkit};
use std::process::ExitCode;

// Links the engine as a shared library, so that the program and the game have one engine between them.
#[cfg(feature = "hot")]
use fyrox_dylib as _;

fn main() -> ExitCode {
    let kit = Pawnkit::new()
        .with_joining()
        .with_network_menu()
        .with_project(Project::find().or_built_in(pawnkit_stock::FILES));
    if cfg!(feature = "hot") {
        pawnkit::run_hot(kit, "pawnkit-dylib")
    } else {
        pawnkit::run(kit)
    }
}
