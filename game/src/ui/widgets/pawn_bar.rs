use super::HudSource;
use crate::{
    control::pawn_at,
    engine::*,
    input::Action,
    script::StockPanel,
    ui::panel::{scale_of, Click, Item, Panel, Place},
};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};

const MOST_PAWNS: usize = 14;
const LONGEST_TITLE: usize = 24;

/// The pawns that the player can switch to, with their keys.
pub(in crate::ui) fn pawn_bar(hud: &HudSource) -> Option<Panel> {
    if !*hud.controller.allow_switching || !hud.shows(StockPanel::PawnBar) {
        return None;
    }
    let choices = hud.controller.choices(hud.tick);
    let current = choices.clone().position(|pawn| pawn == hud.controller.pawn()).unwrap_or(0);
    let shown = choices.enumerate().skip((current + 1).saturating_sub(MOST_PAWNS)).take(MOST_PAWNS);
    let width = hud.devices.screen.x / scale_of(hud.devices.screen) - 40.0;
    let bar = Item::Wrap(width, shown.filter_map(|(place, node)| chip(hud, place, node)).collect());
    Some(Panel(Place::Edge(HorizontalAlignment::Center, VerticalAlignment::Top), bar))
}

fn chip(hud: &HudSource, place: usize, node: Handle<Node>) -> Option<Item> {
    let graph = hud.tick.graph();
    let letters = pawn_at(graph, node)?.shown_title(&graph[node]).chars().filter(|letter| !letter.is_control());
    let title: String = letters.take(LONGEST_TITLE).collect();
    let key = Action::PLACES.get(place).and_then(|&action| hud.key_names().first(hud.layout.keys(action)));
    let label = key.map_or(title.clone(), |key| format!("{key}  {title}"));
    Some(Item::Chip(label, 14.0, node == hud.controller.pawn()).button(Click::Pawn(node)))
}
