//! What the game's scripts have put on the HUD.

use super::HudSource;
use crate::{
    engine::*,
    math::{Vec2, UP},
    nodes,
    script::{Anchor, Content, HudEntry},
    ui::panel::{lowness_of, scale_of, Click, Item, Panel, Place, ACCENT, DIM, WHITE},
};
use fyrox_ui::{HorizontalAlignment as Across, VerticalAlignment as Down};
use strum::VariantArray;

/// Longer words than the first, in letters, wrap, and those after the second are cut.
const LONGEST_LINE: usize = 48;
const LONGEST_TEXT: usize = 600;
/// The room that the pawn bar takes, and the least that a marker keeps from the edge, in a description's pixels.
const PAWN_BAR: f32 = 56.0;
const MARKER_MARGIN: f32 = 50.0;

/// Adds them to the kit's own panels. Those at one edge share a panel, so that none covers another.
pub(in crate::ui) fn add_entries(hud: &HudSource, panels: &mut Vec<Panel>) {
    let entries = || hud.tick.board.seen_by(hud.player());
    panels.extend(entries().filter_map(|entry| standing_alone(hud, entry)));
    for &anchor in Anchor::VARIANTS {
        let mut items: Vec<Item> = entries().filter(|it| it.anchor == anchor).filter_map(|it| item(hud, it)).collect();
        if items.is_empty() {
            continue;
        }
        let place = place_of(hud, anchor);
        let is_beside =
            |Panel(other, item): &mut Panel| *other == place && matches!(item, Item::Card(_) | Item::Pile(_));
        items.extend(panels.extract_if(.., is_beside).map(|Panel(_, item)| item));
        panels.push(Panel(place, Item::Pile(items)));
    }
}

pub(super) fn place_of(hud: &HudSource, anchor: Anchor) -> Place {
    let under_bar = if *hud.controller.allow_switching || hud.viewport.is_touched { PAWN_BAR } else { 0.0 };
    match anchor {
        // The buttons have that corner.
        Anchor::BottomRight if hud.viewport.is_touched => place_of(hud, Anchor::TopLeft),
        Anchor::TopLeft => Place::Lowered(Across::Left, Down::Top, under_bar),
        Anchor::Top => Place::Lowered(Across::Center, Down::Top, under_bar),
        Anchor::TopRight => Place::Lowered(Across::Right, Down::Top, under_bar),
        Anchor::Left => Place::Edge(Across::Left, Down::Center),
        Anchor::AboveCentre => Place::Lowered(Across::Center, Down::Center, -170.0 * lowness_of(hud.viewport)),
        Anchor::Centre => Place::Lowered(Across::Center, Down::Center, 0.0),
        Anchor::BelowCentre => Place::Lowered(Across::Center, Down::Center, 150.0 * lowness_of(hud.viewport)),
        Anchor::Right => Place::Edge(Across::Right, Down::Center),
        Anchor::BottomLeft => Place::Edge(Across::Left, Down::Bottom),
        Anchor::Bottom => Place::Edge(Across::Center, Down::Bottom),
        Anchor::BottomRight => Place::Edge(Across::Right, Down::Bottom),
    }
}

fn item(hud: &HudSource, entry: &HudEntry) -> Option<Item> {
    let color = entry.color.unwrap_or(WHITE);
    let label = || words(entry, 14.0, DIM).cell(56.0);
    let inner = match entry.content {
        Content::Message => words(entry, 20.0, color),
        // To the pixel, so that a bar that creeps is not built afresh in every frame.
        Content::Bar(share) => {
            Item::Row(vec![label(), Item::Bar((share * 200.0).ceil() / 200.0, entry.color.unwrap_or(ACCENT))])
        }
        Content::Counter(count) => Item::Row(vec![label(), Item::Text(count.to_string(), 22.0, color)]),
        Content::Prompt(action) => {
            let caps = match hud.layout.get(action).filter(|_| hud.viewport.is_touched) {
                Some(bound) => vec![bound.title()],
                None => hud.key_names().caps(action),
            };
            let caps = caps.into_iter().map(|cap| Item::Chip(cap, 16.0, true));
            Item::Row(caps.chain([words(entry, 18.0, color)]).collect())
        }
        _ => return None,
    };
    Some(inner.card())
}

fn standing_alone(hud: &HudSource, entry: &HudEntry) -> Option<Panel> {
    match entry.content {
        Content::Tint => Some(Panel(Place::At(Vec2::zeros()), Item::Veil(entry.color?))),
        Content::Widget => {
            Some(Panel(place_of(hud, entry.anchor), Item::Own(entry.widget.clone()?).button(Click::Nothing)))
        }
        Content::Marker(node) => marker(hud, entry, node),
        _ => None,
    }
}

/// One that is out of view keeps to the edge on its side.
fn marker(hud: &HudSource, entry: &HudEntry, node: Handle<Node>) -> Option<Panel> {
    let graph = hud.tick.graph();
    let outline = nodes::is_live(graph, node).then(|| nodes::outline(graph, node))?;
    let point = outline.centre() + UP * ((outline.end - outline.start).y.abs() / 2.0 + outline.radius + 0.4);
    let screen = hud.devices.screen;
    let behind = || Vec2::new(if hud.view.pose.local_point(point).x > 0.0 { 0.0 } else { screen.x }, screen.y / 2.0);
    let margin = Vec2::repeat(MARKER_MARGIN * scale_of(hud.viewport)).inf(&(screen / 2.0));
    let pixel = hud.view.project(point, screen).unwrap_or_else(behind).sup(&margin).inf(&(screen - margin));
    let distance = (outline.centre() - nodes::centre(graph, hud.controller.pawn())).norm();
    let label = Item::Row(vec![
        words(entry, 14.0, entry.color.unwrap_or(ACCENT)),
        Item::Text(format!("{distance:.0} m"), 13.0, DIM),
    ]);
    Some(Panel(Place::Over(pixel.map(f32::round)), label.card()))
}

fn words(entry: &HudEntry, size: f32, color: Color) -> Item {
    let text: String = entry.text.chars().take(LONGEST_TEXT).collect();
    if text.lines().any(|line| line.chars().count() > LONGEST_LINE) {
        Item::Paragraph(text, 460.0, color)
    } else {
        Item::Text(text, size, color)
    }
}
