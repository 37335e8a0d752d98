//! The executor as it is installed and released. Every Fyrox project has a program called `executor`.

use pawnkit::{level::Project, Pawnkit};
use std::process::ExitCode;

fn main() -> ExitCode {
    pawnkit::run(
        Pawnkit::new()
            .with_joining()
            .with_network_menu()
            .with_project(Project::find().or_built_in(pawnkit_stock::FILES)),
    )
}
