use super::HudSource;
use crate::{
    input::{is_hinted, Action},
    ui::panel::{Item, Panel, Place},
};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};

/// The pawn's own keys, and those for every pawn.
pub(in crate::ui) fn hints(hud: &HudSource) -> Option<Panel> {
    if hud.shows_help {
        return None;
    }
    let names = hud.key_names();
    let hints = hud.pawn.hints();
    let own = hud.layout.actions.iter().filter(|bound| bound.is_own && !is_hinted(hints, bound.action));
    let mut rows: Vec<Item> = hints.iter().filter_map(|hint| names.row(hint.label, hint.actions)).collect();
    rows.extend(own.filter_map(|bound| names.row(&bound.title(), &[bound.action])));
    if *hud.controller.allow_switching {
        rows.extend(names.row("Next pawn", &[Action::NEXT_PAWN]));
        if let Some(name) = &hud.droppable {
            rows.extend(names.row(&format!("Drop: {name}"), &[Action::DROP_PAWN]));
            rows.extend(names.row("Choose what to drop", &[Action::NEXT_DROP]));
        }
    }
    if *hud.controller.allow_reset {
        rows.extend(names.row("Reset", &[Action::RESET]));
    }
    let last = if hud.has_menu { "Help; menu" } else { "Help; free the cursor" };
    rows.extend(names.row(last, &[Action::HELP, Action::MENU]));
    Some(Panel(Place::Edge(HorizontalAlignment::Left, VerticalAlignment::Bottom), Item::Column(rows).card()))
}
