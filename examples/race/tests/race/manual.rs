//! Every Rust block of the manual is a quote of code that is compiled, and every link leads somewhere.

use crate::{dash::Dash, skiff::Skiff};
use fyrox::{
    engine::executor::Executor,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use pawnkit::{input::Key, prelude::*, Block, Rig};
use std::{
    fs,
    path::{Path, PathBuf},
};

const SOURCES: [&str; 7] = [
    "src/race.rs",
    "tests/race/dash.rs",
    "tests/race/manual.rs",
    "tests/race/skiff.rs",
    "../../editor/tests/editor/manual.rs",
    "../../game/tests/kit/directed/own_drivers.rs",
    "../../game/tests/kit/whole_game/trap.rs",
];

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.chain(["../../README.md".into()]).map(|path| (path.clone(), read(&path)))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace('\r', "")
}

#[test]
fn the_manual_quotes_compiled_code() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let sources = SOURCES.map(|path| words(&read(path.as_ref())));
    let mut count = 0;
    for (page, text) in pages() {
        for block in text.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            assert!(sources.iter().any(|source| source.contains(&words(block))), "{page:?} has drifted:\n{block}");
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn the_manuals_links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{page:?} links to {link}");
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

#[cfg(feature = "hot")]
use fyrox_dylib as _;

pawnkit::export_game!(my_game::kit());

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
fn the_dash_goes_its_length_at_its_speed_and_stops_at_a_wall() {
    for (rate, height) in pawnkit::TICK_RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 50.0)]) {
        let mut rig = Rig::with(my_game::kit().register::<Dash>(), rate);
        rig.add(Block::floor(100.0));
        rig.add(Block::new([0.0, 0.0, 8.0], [10.0, 200.0, 0.1]));
        let hero = rig.spawn("third_person", [0.0, height, 0.0]);
        rig.graph_mut()[hero].add_script(Dash::default());

        assert!((rig.tick().tap(Key::ShiftLeft).run(0.1).velocity(hero) - FORWARD * 20.0).norm() < 0.01);
        assert!((rig.run(0.1).position(hero).z - 4.0).abs() <= 20.0 / rate);
        assert!((rig.tap(Key::ShiftLeft).run(0.1).tap(Key::ShiftLeft).run(1.0).position(hero).z - 7.65).abs() < 0.002);
    }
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
