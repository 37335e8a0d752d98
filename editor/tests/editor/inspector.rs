//! Every field of every script, as registered and as it is in the stock prefabs and level.

use crate::{
    rows::{registered, Inspector, Row, Sheet},
    studio::{rig, stock_prefabs},
};
use std::{collections::BTreeSet, sync::LazyLock};

/// A tooltip names a unit with one of these words, or says that the number is a share, a factor or a count.
const UNITS: &[&str] = &[
    "m", "m/s", "m²", "m/s²", "1/m", "seconds", "second", "degrees", "hz", "kg", "kg/m³", "n", "n/s", "n·m", "n·s",
    "pixels", "units", "share", "times", "ratio", "multiple", "many",
];
/// Numbers that measure nothing.
const UNITLESS: &[&str] = &[
    "CameraZone.priority",
    "Car.stability",
    "Drivetrain.gear_ratios",
    "GravityZone.priority",
    "Health.team",
    "Pawn.order",
    "Projectile.max_iterations",
    "Projectile.plane_normal",
    "StaticCollision.friction",
    "Thruster.axis",
    "Wind.seed",
];
/// Directions, which any length serves for.
const UNBOUNDED: &[&str] = &["Projectile.plane_normal", "Thruster.axis"];

static SHEETS: LazyLock<Vec<Sheet>> = LazyLock::new(|| {
    let mut rig = rig();
    for prefab in stock_prefabs().chain(["data/levels/playground.rgs"]) {
        rig.spawn(prefab, [0.0; 3]);
    }
    let (mut inspector, fresh) = (Inspector::new(rig.engine()), registered(rig.engine()));
    assert!(fresh.len() >= 22, "only {} scripts are registered", fresh.len());
    let placed = rig.graph().linear_iter().flat_map(|node| node.scripts());
    fresh.iter().map(|(script, _)| script).chain(placed).map(|script| inspector.show(script)).collect()
});

#[track_caller]
fn assert_every_field(cure: &str, is_fine: impl Fn(&str, &Row) -> bool) {
    let fields = SHEETS.iter().flat_map(Sheet::leaves);
    let faulty: BTreeSet<String> = fields.filter(|(path, row)| !is_fine(path, row)).map(|(path, _)| path).collect();
    assert!(faulty.is_empty(), "{faulty:?}: {cure}");
}

#[test]
fn every_field_has_an_editor() {
    let has_editor = |row: &Row| {
        let is_excuse = |words: &String| words.contains("Editor Is Missing") || words.contains("Unable to create");
        row.words.as_ref().is_some_and(|words| !words.iter().any(is_excuse))
    };
    // A group's row holds the rows of its fields.
    for (sheet, row) in SHEETS.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row))) {
        assert!(has_editor(row), "{}.{} lacks an editor. Add one in `Part::editors`.", sheet.name, row.name);
    }
}

#[test]
fn every_field_has_a_tooltip() {
    assert_every_field("give it a doc comment", |_, row| {
        !row.doc.is_empty() && row.tooltips.iter().any(|tooltip| tooltip.contains(&row.doc))
    });
}

#[test]
fn every_number_names_its_unit() {
    assert_every_field("name the unit in its doc comment", |path, row| {
        let doc = row.doc.to_lowercase();
        let has_unit = doc.split([' ', ',', '.', ':', ';', '(', ')']).any(|word| UNITS.contains(&word));
        row.numbers().is_none() || has_unit || UNITLESS.contains(&path)
    });
}

#[test]
fn every_number_is_inside_a_range() {
    assert_every_field("give it a `min_value` and a `max_value` that hold its value", |path, row| {
        let holds = |numbers: Vec<f64>| {
            row.range.is_some_and(|(least, most)| numbers.iter().all(|number| (least..=most).contains(number)))
        };
        row.numbers().is_none_or(holds) || UNBOUNDED.contains(&path)
    });
}

#[test]
fn the_least_step_of_a_range_can_be_seen() {
    assert_every_field("give it a `precision` that shows its `min_value`", |_, row| {
        row.range.is_none_or(|(least, _)| least <= 0.0 || least >= 0.1_f64.powi(row.decimals as i32) * 0.999)
    });
}

#[test]
fn every_enum_is_a_drop_down() {
    assert_every_field("add `enum_editor` for it", |_, row| {
        row.plain_kind().is_some() || (row.choices.len() > 1 && row.choices.contains(&row.value))
    });
    let cursor = SHEETS.iter().flat_map(Sheet::leaves).find(|(path, _)| path == "Pawn.cursor").unwrap().1;
    assert_eq!(cursor.choices, ["Free", "Locked", "Confined"]);
}

#[test]
fn no_run_time_state_is_shown() {
    assert_every_field("make it a `Setting`, or mark it `#[reflect(hidden)]`", |_, row| row.is_setting);
}
