//! What the HUD says.

use super::{
    canvas::{Item, Place, ACCENT, ALARM, DIM, WHITE},
    keys::{key_label, KeyNames},
    Canvas, Click, Panel,
};
use crate::{
    control::{pawn_at, pawn_holding, Cursor, Pawn, PlayerController, Readout, View},
    input::{Action, Devices, Layout},
    math::Vec2,
    nodes,
    projectile::Weapon,
    script::Tick,
};
use fyrox_ui::{HorizontalAlignment as Across, VerticalAlignment as Down};

/// The most pawns in the bar, and the most faults shown at once.
const MOST_PAWNS: usize = 14;
const MOST_NOTICES: usize = 4;
const LONGEST_TITLE: usize = 24;

/// All that the HUD is drawn from.
pub(crate) struct Hud<'a> {
    /// Its node is the controller's.
    pub tick: &'a Tick<'a>,
    pub player: &'a PlayerController,
    pub devices: &'a Devices,
    pub layout: &'a Layout,
    pub view: View,
    /// The pawn that the drop key would add.
    pub droppable: Option<String>,
    pub shows_help: bool,
    pub has_menu: bool,
}

impl Hud<'_> {
    pub fn panels(&self) -> Vec<Panel> {
        let Some(pawn) = pawn_at(self.tick.graph(), self.player.pawn()).filter(|_| *self.player.show_hud) else {
            return Vec::new();
        };
        let mut panels: Vec<Panel> = self.sights(pawn).collect();
        if *self.player.allow_switching {
            panels.push(Panel(Place::Edge(Across::Center, Down::Top), self.pawn_bar()));
        }
        if self.shows_help {
            panels.push(Panel::centred(self.help(pawn)));
        } else {
            panels.push(Panel(Place::Edge(Across::Left, Down::Bottom), self.hints(pawn)));
        }
        let weapon = self.weapon().and_then(Weapon::round_name).map(|name| reading("Weapon", name.to_owned(), ""));
        let readouts: Vec<Item> = pawn.readouts().iter().map(readout).chain(weapon).collect();
        if !readouts.is_empty() {
            panels.push(Panel(Place::Edge(Across::Right, Down::Bottom), Item::Column(readouts).card()));
        }
        panels
    }

    /// Faults are shown even where the rest of the HUD is off.
    pub fn notices(notices: &[String], status: &str, screen: Vec2) -> Option<Panel> {
        let newest = &notices[notices.len().saturating_sub(MOST_NOTICES)..];
        let mut lines: Vec<Item> =
            newest.iter().map(|notice| Item::Paragraph(notice.chars().take(400).collect(), 420.0, ALARM)).collect();
        if notices.len() > newest.len() {
            lines.push(Item::text(format!("and {} more in the log", notices.len() - newest.len()), DIM));
        }
        lines.extend((!status.is_empty()).then(|| Item::Paragraph(status.to_owned(), 420.0, ACCENT)));
        let under_pawn_bar = Place::At(Vec2::new(10.0, 64.0) * Canvas::scale(screen));
        (!lines.is_empty()).then(|| Panel(under_pawn_bar, Item::Column(lines).card()))
    }

    fn names(&self) -> KeyNames<'_> {
        KeyNames {
            layout: self.layout,
            is_pad: self.devices.last_used_pad,
            is_cursor_locked: self.player.cursor(self.tick.graph()) == Cursor::Locked,
        }
    }

    fn weapon(&self) -> Option<&Weapon> {
        let mut weapons = self.tick.all::<Weapon>();
        weapons.find(|&(node, _)| pawn_holding(self.tick.graph(), node) == self.player.pawn()).map(|(_, weapon)| weapon)
    }

    fn sights(&self, pawn: &Pawn) -> impl Iterator<Item = Panel> {
        let (screen, graph) = (self.devices.screen, self.tick.graph());
        let crosshair = pawn.crosshair.then(|| Panel(Place::At(screen / 2.0), Item::Mark(6.0, WHITE)));
        let lock = self.weapon().map(Weapon::lock).filter(|&lock| nodes::is_live(graph, lock));
        let pixel = lock.and_then(|lock| self.view.project(nodes::centre(graph, lock), screen));
        crosshair.into_iter().chain(pixel.map(|pixel| Panel(Place::At(pixel.map(f32::round)), Item::Mark(38.0, ALARM))))
    }

    fn pawn_bar(&self) -> Item {
        let (graph, names) = (self.tick.graph(), self.names());
        let current = self.player.choices(self.tick).position(|pawn| pawn == self.player.pawn()).unwrap_or(0);
        let first = (current + 1).saturating_sub(MOST_PAWNS);
        let chips =
            self.player.choices(self.tick).enumerate().skip(first).take(MOST_PAWNS).filter_map(|(place, node)| {
                let title: String = pawn_at(graph, node)?
                    .shown_title(&graph[node])
                    .chars()
                    .filter(|letter| !letter.is_control())
                    .take(LONGEST_TITLE)
                    .collect();
                let key = Action::PLACES.get(place).and_then(|&action| names.first(self.layout.keys(action)));
                let label = key.map_or(title.clone(), |key| format!("{key}  {title}"));
                Some(Item::Chip(label, 14.0, node == self.player.pawn()).button(Click::Pawn(node)))
            });
        Item::Wrap(self.devices.screen.x / Canvas::scale(self.devices.screen) - 40.0, chips.collect())
    }

    fn hints(&self, pawn: &Pawn) -> Item {
        let names = self.names();
        let is_hinted = |action: Action| pawn.hints().iter().any(|hint| hint.actions.contains(&action));
        let own = self.layout.actions.iter().filter(|bound| bound.is_own && !is_hinted(bound.action));
        let mut rows: Vec<Option<Item>> = pawn.hints().iter().map(|hint| names.row(hint.label, hint.actions)).collect();
        rows.extend(own.map(|bound| names.row(&bound.title(), &[bound.action])));
        if *self.player.allow_switching {
            rows.push(names.row("Next pawn", &[Action::NEXT_PAWN]));
            if let Some(name) = &self.droppable {
                rows.push(names.row(&format!("Drop: {name}"), &[Action::DROP_PAWN]));
                rows.push(names.row("Choose what to drop", &[Action::NEXT_DROP]));
            }
        }
        rows.push(self.player.allow_reset.then(|| names.row("Reset", &[Action::RESET])).flatten());
        rows.push(
            names
                .row(if self.has_menu { "Help; menu" } else { "Help; free the cursor" }, &[Action::HELP, Action::MENU]),
        );
        Item::Column(rows.into_iter().flatten().collect()).card()
    }

    fn help(&self, pawn: &Pawn) -> Item {
        let is_pad = self.devices.last_used_pad;
        let is_allowed = |action: Action| match action {
            Action::RESET => *self.player.allow_reset,
            Action::HELP | Action::MENU => true,
            _ => *self.player.allow_switching || !action.is_for_every_pawn(),
        };
        let listed = self.layout.actions.iter().filter(|bound| {
            bound.applies_to(pawn.hints()) && is_allowed(bound.action) && !Action::PLACES[1..].contains(&bound.action)
        });
        let rows: Vec<Item> = listed
            .filter_map(|bound| {
                let caps: Vec<String> = match bound.action {
                    Action::LOOK if !is_pad => self.names().caps(Action::LOOK),
                    _ => bound.all_keys().filter(|key| key.is_pad() == is_pad).map(key_label).collect(),
                };
                let caps: Vec<Item> = caps.into_iter().map(|cap| Item::Chip(cap, 13.0, false)).collect();
                let title = if bound.action == Action::PAWN_1 { "Pawn by place".to_owned() } else { bound.title() };
                (!caps.is_empty())
                    .then(|| Item::Row(vec![Item::text(title, WHITE).cell(130.0), Item::Row(caps).cell(170.0)]))
            })
            .collect();
        let columns = rows.chunks(rows.len().div_ceil(2).max(1)).map(|half| Item::Column(half.to_vec())).collect();
        let title = pawn.shown_title(&self.tick.graph()[self.player.pawn()]);
        Item::Column(vec![Item::Text(format!("{title}: all keys"), 20.0, ACCENT), Item::Row(columns)])
            .card()
            .button(Click::Nothing)
    }
}

fn readout(readout: &Readout) -> Item {
    let value = match (readout.label, readout.unit) {
        ("Gear", _) if readout.value < 0.0 => "R".to_owned(),
        (_, "" | "km/h" | "rpm" | "°") => format!("{:.0}", readout.value),
        _ => format!("{:.1}", (readout.value * 10.0).round() / 10.0 + 0.0),
    };
    reading(readout.label, value, readout.unit)
}

fn reading(label: &str, value: String, unit: &str) -> Item {
    Item::Row(vec![
        Item::Text(label.to_owned(), 13.0, DIM).cell(84.0),
        Item::Row(vec![Item::Text(value, 22.0, WHITE), Item::Text(unit.to_owned(), 13.0, DIM)]).cell(100.0),
    ])
}
