use super::HudSource;
use crate::{
    control::pawn_at,
    engine::*,
    input::Action,
    script::StockPanel,
    ui::panel::{room_in, Click, Item, Panel, Place},
};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};
use std::ops::Range;

const MOST_PAWNS: usize = 14;
const LONGEST_TITLE: usize = 24;
/// In a description's pixels: a letter with some to spare, what a chip adds, and the two chips that count the rest.
const LETTER: f32 = 7.5;
const CHIP: f32 = 15.0;
const COUNTS: f32 = 100.0;

/// The pawns that the player can switch to, with their keys: as many round their own as there is room for.
pub(in crate::ui) fn pawn_bar(hud: &HudSource) -> Option<Panel> {
    if !*hud.controller.allow_switching || !hud.shows(StockPanel::PawnBar) {
        return None;
    }
    let choices: Vec<Handle<Node>> = hud.controller.choices(hud.tick).collect();
    let current = choices.iter().position(|&pawn| pawn == hud.controller.pawn()).unwrap_or(0);
    let top = Place::Edge(HorizontalAlignment::Center, VerticalAlignment::Top);
    if hud.viewport.is_touched {
        return (choices.len() > 1).then(|| Panel(top, for_fingers(hud, &choices, current)));
    }
    let width = room_in(hud.viewport).x - 40.0;
    let lines = if hud.viewport.is_whole() { 1.8 } else { 1.0 };
    let width_of = |place: usize| CHIP + LETTER * label(hud, place, choices[place]).chars().count() as f32;
    let shown = fitting(current, choices.len(), width * lines - COUNTS, width_of);
    let count = |words: String, count: usize| (count > 0).then_some(Item::Chip(words, 14.0, false));
    let later = choices.len() - shown.end;
    let before = count(format!("< {}", shown.start), shown.start);
    let chips = shown.map(|place| {
        let pawn = choices[place];
        Item::Chip(label(hud, place, pawn), 14.0, pawn == hud.controller.pawn()).button(Click::Pawn(pawn))
    });
    let bar = Item::Wrap(width, before.into_iter().chain(chips).chain(count(format!("{later} >"), later)).collect());
    Some(Panel(top, bar))
}

/// Two arrows, which stay under the finger, and the title of the player's own.
fn for_fingers(hud: &HudSource, choices: &[Handle<Node>], current: usize) -> Item {
    let arrow = |sign: &str, by: usize| {
        Item::Disc(sign.to_owned(), 48.0, false).button(Click::Pawn(choices[(current + by) % choices.len()]))
    };
    let own = Item::Chip(title(hud, hud.controller.pawn()), 18.0, true).cell(170.0);
    Item::Row(vec![arrow("<", choices.len() - 1), arrow(">", 1), own])
}

/// Grows from `current` to both sides in turn, for as long as the widths fit in `room`.
fn fitting(current: usize, count: usize, room: f32, width_of: impl Fn(usize) -> f32) -> Range<usize> {
    let mut shown = current..current;
    let mut used: f32 = 0.0;
    while shown.len() < count.min(MOST_PAWNS) {
        let goes_on = shown.end < count && (shown.start == 0 || shown.end - current <= current - shown.start + 1);
        used += width_of(if goes_on { shown.end } else { shown.start - 1 });
        if used > room && !shown.is_empty() {
            break;
        }
        shown = if goes_on { shown.start..shown.end + 1 } else { shown.start - 1..shown.end };
    }
    shown
}

fn title(hud: &HudSource, node: Handle<Node>) -> String {
    let graph = hud.tick.graph();
    let whole = pawn_at(graph, node).map_or("", |pawn| pawn.shown_title(&graph[node]));
    whole.chars().filter(|letter| !letter.is_control()).take(LONGEST_TITLE).collect()
}

fn label(hud: &HudSource, place: usize, node: Handle<Node>) -> String {
    let title = title(hud, node);
    let key = Action::PLACES.get(place).and_then(|&action| hud.key_names().first(hud.layout.keys(action)));
    key.map_or(title.clone(), |key| format!("{key}  {title}"))
}
