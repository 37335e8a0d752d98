//! Steal the gold from a guarded depot, and get away by road and water. It is made from Pawnkit's public items.

mod loot;
mod mission;
mod objective;
mod tally;

pub use loot::Loot;
pub use mission::Mission;
pub use objective::Objective;
pub use tally::Tally;

use pawnkit::{control::pawn_at, level::Project, prelude::*, Pawnkit};

/// The kit with this game's scripts and files, and no level.
pub fn kit() -> Pawnkit {
    // The stock files come from the program, so that this repository holds them only once.
    let project = Project::at(env!("CARGO_MANIFEST_DIR")).over_built_in(pawnkit_stock::FILES);
    let kit = Pawnkit::new().register::<Loot>().register::<Objective>().register::<Mission>().register::<Tally>();
    kit.with_title("The heist").with_project(project).with_joining().with_network_menu()
}

/// The whole game.
pub fn game() -> Pawnkit {
    kit().with_level("data/levels/depot.rgs")
}

/// The pawn of each player who is alive, at this machine or another.
fn thieves<'a>(tick: &'a Tick) -> impl Iterator<Item = (Handle<Node>, &'a Pawn)> {
    let pawns = tick.players().filter_map(|(_, player)| Some((player.pawn(), pawn_at(tick.graph(), player.pawn())?)));
    pawns.filter(|(_, pawn)| !pawn.is_dead())
}
