use super::{entries::place_of, HudSource};
use crate::{
    control::Readout,
    projectile::Weapon,
    script::{Anchor, StockPanel},
    ui::panel::{Item, Panel, DIM, WHITE},
};
use std::fmt;

/// The numbers that the pawn shows, and what its weapon fires.
pub(in crate::ui) fn readouts(hud: &HudSource) -> Option<Panel> {
    let weapon = hud.weapon().and_then(Weapon::round_name).filter(|_| hud.shows_label("Weapon"));
    let weapon = weapon.map(|name| row("Weapon", name.to_owned(), ""));
    let numbers = hud.pawn.readouts().iter().filter(|readout| hud.shows_label(readout.label));
    let numbers = numbers.map(|readout| row(readout.label, written(readout), readout.unit));
    let rows: Vec<Item> = numbers.chain(weapon).collect();
    let corner = place_of(hud, Anchor::BottomRight);
    (!rows.is_empty() && hud.shows(StockPanel::Readouts)).then(|| Panel(corner, Item::Column(rows).card()))
}

fn written(readout: &Readout) -> String {
    let mut text = String::new();
    let _ = write_value(&mut text, readout);
    text
}

pub(in crate::ui) fn write_value(out: &mut impl fmt::Write, readout: &Readout) -> fmt::Result {
    match (readout.text, readout.unit) {
        (Some(text), _) => out.write_str(text),
        (None, "" | "km/h" | "rpm" | "°") => write!(out, "{:.0}", readout.value),
        // Adding zero turns -0 into 0.
        (None, _) => write!(out, "{:.1}", (readout.value * 10.0).round() / 10.0 + 0.0),
    }
}

fn row(label: &str, value: String, unit: &str) -> Item {
    Item::Row(vec![
        Item::Text(label.to_owned(), 13.0, DIM).cell(84.0),
        Item::Row(vec![Item::Text(value, 22.0, WHITE), Item::Text(unit.to_owned(), 13.0, DIM)]).cell(100.0),
    ])
}
