use super::HudSource;
use crate::{
    input::{is_hinted, Action, Hint},
    script::StockPanel,
    ui::panel::{lowness_of, Item, Panel, Place},
};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};

/// In a view that is lower than this share of a window, the list would hide the game. The help sheet has it all.
const LEAST_HEIGHT: f32 = 0.8;

/// The pawn's own keys, and those for every pawn.
pub(in crate::ui) fn hints(hud: &HudSource) -> Option<Panel> {
    if hud.shows_help || hud.viewport.is_touched || !hud.shows(StockPanel::Hints) {
        return None;
    }
    let names = hud.key_names();
    let row = |label: &str, actions: &[Action]| names.row(label, actions).filter(|_| hud.shows_label(label));
    let hints = hud.pawn.hints();
    let own = hud.layout.actions.iter().filter(|bound| bound.is_own && !is_hinted(hints, bound.action));
    let own = own.filter(|bound| hud.situation.answers_to(bound));
    // A prompt tells of the stock `use` when there is anything to use.
    let is_prompted =
        |hint: &&Hint| hint.actions == [Action::USE] && hud.layout.get(Action::USE).is_some_and(|it| !it.is_own);
    let mut rows: Vec<Item> =
        hints.iter().filter(|hint| !is_prompted(hint)).filter_map(|hint| row(hint.label, hint.actions)).collect();
    rows.extend(own.filter_map(|bound| row(&bound.title(), &[bound.action])));
    if *hud.controller.allow_switching {
        rows.extend(row("Next pawn", &[Action::NEXT_PAWN]));
        if let Some(name) = &hud.droppable {
            rows.extend(row(&format!("Drop: {name}"), &[Action::DROP_PAWN]));
            rows.extend(row("Choose what to drop", &[Action::NEXT_DROP]));
        }
    }
    if *hud.controller.allow_reset {
        rows.extend(row("Reset", &[Action::RESET]));
    }
    if lowness_of(hud.viewport) < LEAST_HEIGHT {
        rows.clear();
    }
    let last = if hud.has_menu { "Help; menu" } else { "Help; free the cursor" };
    rows.extend(row(last, &[Action::HELP, Action::MENU]));
    let corner = Place::Edge(HorizontalAlignment::Left, VerticalAlignment::Bottom);
    (!rows.is_empty()).then(|| Panel(corner, Item::Column(rows).card()))
}
