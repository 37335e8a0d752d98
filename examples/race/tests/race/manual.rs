//! Every Rust block of the manual's pages for a game's own code is a quote of code that is compiled.

use crate::skiff::Skiff;
use fyrox::{
    engine::executor::Executor,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use pawnkit::{input::Key, prelude::*, Block, Rig};
use std::fs;

const PAGES: [&str; 2] = ["../../docs/own-game.md", "../../docs/own-pawn.md"];
const SOURCES: [&str; 3] = ["src/race.rs", "tests/race/manual.rs", "tests/race/skiff.rs"];

#[test]
fn the_manual_quotes_compiled_code() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let sources = SOURCES.map(|path| words(&fs::read_to_string(path).unwrap()));
    for page in PAGES {
        let text = fs::read_to_string(page).unwrap();
        let blocks: Vec<&str> = text.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!blocks.is_empty(), "{page} has no code");
        for block in blocks {
            assert!(sources.iter().any(|source| source.contains(&words(block))), "{page} has drifted:\n{block}");
        }
    }
}

pub fn kit() -> pawnkit::Pawnkit {
    pawnkit::Pawnkit::new().register::<Skiff>()
}

/// A user's project has its own copy of the stock files.
mod my_game {
    pub fn kit() -> pawnkit::Pawnkit {
        super::kit().with_project(pawnkit::level::Project::at("../.."))
    }
}

/// These need a window, so they are only compiled.
#[allow(dead_code)]
mod executor {
    use super::*;

    fn add_to(executor: &mut Executor) {
        executor.add_plugin(pawnkit::Pawnkit::new());
    }

    fn main() -> std::process::ExitCode {
        pawnkit::run(my_game::kit().with_title("My game").with_level("data/scene.rgs"))
    }
}

#[test]
fn the_skiff_reaches_its_top_speed() {
    let mut rig = Rig::with(my_game::kit(), 60.0);
    rig.add(Block::floor(100.0));
    let skiff = PivotBuilder::new(BaseBuilder::new().with_script(Skiff::default())).build(rig.graph_mut()).to_base();

    rig.hold(Key::W).run(2.0);

    assert!((rig.velocity(skiff).z - 10.0).abs() < 0.01);
}

#[test]
fn a_game_can_do_without_the_hud_and_the_menu() {
    let mut rig = Rig::with(race::kit().without_hud().without_menu(), 60.0);
    let floater = rig.spawn("floater", [0.0; 3]);
    assert_eq!((rig.tick().hud(), rig.cursor()), (String::new(), Cursor::Locked));

    rig.tap(Key::Escape).tick().hold(Key::W).run(1.0);

    assert_eq!((rig.hud(), rig.cursor()), (String::new(), Cursor::Free));
    assert!(rig.position(floater).z > 5.0, "the game is paused");
}
