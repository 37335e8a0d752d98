//! The shape of the source.

mod routes;
mod rules;
mod source;

use rules::{circles, uses_of_aliases, uses_of_later_modules, uses_of_presentation};
use source::Source;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn assert_kept(rule: fn(&Source) -> Vec<String>) {
    let kit = Source::read(&|file| std::fs::read_to_string(format!("{FOLDER}/{file}")).ok());
    let breaches = rule(&kit);
    assert!(breaches.is_empty(), "\n{}", breaches.join("\n"));
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    assert_kept(uses_of_later_modules);
}

#[test]
fn the_simulation_knows_nothing_of_players_or_what_is_shown() {
    assert_kept(uses_of_presentation);
}

#[test]
fn the_kit_uses_none_of_the_paths_that_are_kept_for_old_games() {
    assert_kept(uses_of_aliases);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_kept(circles);
}

/// A small crate that keeps every rule.
const SOUND: [(&str, &str); 8] = [
    ("lib.rs", "mod collide; mod ai; mod sim; mod ui; pub use collide as sweep; pub use ui::Hud;"),
    ("collide/mod.rs", "mod ray; mod shape; mod released; pub use {ray::ray, shape::*, released::*};"),
    ("collide/ray.rs", "use super::Shape; pub fn ray() {} impl Shape {}"),
    ("collide/shape.rs", "pub struct Shape; #[cfg(test)] mod tests { use super::super::ray; }"),
    ("collide/released.rs", "pub use crate::ai::Pilot;"),
    ("ai.rs", "use crate::collide::{self, Shape}; pub struct Pilot; fn look() { collide::ray() }"),
    ("sim.rs", "/// Unlike [`crate::ui::Hud`].\npub struct World(crate::ai::Pilot);"),
    ("ui.rs", "pub struct Hud(pawnkit::sim::World);"),
];

/// The same with `code` at the start of one file.
fn with(changed: &str, code: &str) -> Source {
    Source::read(&|file| {
        let (_, text) = SOUND.iter().find(|(name, _)| *name == file)?;
        Some(format!("{} {text}", if file == changed { code } else { "" }))
    })
}

#[test]
fn the_rules_pass_a_sound_crate() {
    for rule in [uses_of_later_modules, uses_of_presentation, uses_of_aliases, circles] {
        assert_eq!(rule(&with("", "")), [""; 0]);
    }
}

#[test]
fn a_use_of_a_later_module_is_caught_however_it_is_written() {
    for code in [
        "use crate::{collide::ray, sim::{World as Other}};",
        "use crate::sim::*;",
        "fn f(_: Vec<pawnkit::sim::World>) {}",
        "fn f() { use super::sim; }",
        "fn f() { println!(\"{:?}\", [crate::sim::World::new()]) }",
        "struct S(#[default(crate::sim::World::new())] u8);",
        "#[cfg(feature = \"x\")] mod inner { pub use super::super::sim::World; }",
    ] {
        let source = with("ai.rs", code);

        assert!(uses_of_later_modules(&source).iter().any(|breach| breach.starts_with("ai.rs uses")), "{code}");
        assert_eq!(uses_of_presentation(&source), [""; 0]);
    }
}

#[test]
fn a_simulation_that_knows_the_hud_is_caught_even_if_the_modules_are_reordered() {
    assert_eq!(uses_of_presentation(&with("sim.rs", "use crate::Hud as _;")), ["sim.rs uses `crate::Hud`"]);
    assert!(uses_of_presentation(&with("lib.rs", "mod ui;")).contains(&"`ui` is above `sim`".to_owned()));
}

#[test]
fn a_use_of_an_alias_is_caught() {
    for path in ["crate::collide::Pilot", "crate::sweep::Shape", "pawnkit::sweep"] {
        assert_eq!(uses_of_aliases(&with("ui.rs", &format!("use {path};"))), [format!("ui.rs uses `{path}`")]);
    }
}

#[test]
fn a_circle_is_caught_through_re_exports_and_globs() {
    for code in ["use super::ray;", "use super::*; fn f() { ray() }", "fn f() { crate::collide::ray::ray() }"] {
        let found = circles(&with("collide/shape.rs", code));

        assert_eq!(found, ["collide/ray.rs -> collide/shape.rs -> collide/ray.rs"], "{code}");
    }
    assert_eq!(circles(&with("ai.rs", "use crate::Hud;")), ["ai.rs -> ui.rs -> sim.rs -> ai.rs"]);
}
