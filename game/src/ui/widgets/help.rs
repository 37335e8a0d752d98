use super::HudSource;
use crate::{
    input::{Action, Bound},
    ui::{
        keys::key_label,
        panel::{Click, Item, Panel, ACCENT, WHITE},
    },
};

/// Every key that does anything now.
pub(in crate::ui) fn help(hud: &HudSource) -> Option<Panel> {
    if !hud.shows_help {
        return None;
    }
    let listed = hud.layout.actions.iter().filter(|bound| is_listed(hud, bound));
    let rows: Vec<Item> = listed.filter_map(|bound| row(hud, bound)).collect();
    let columns = rows.chunks(rows.len().div_ceil(2).max(1)).map(|half| Item::Column(half.to_vec())).collect();
    let title = hud.pawn.shown_title(&hud.tick.graph()[hud.controller.pawn()]);
    let sheet = Item::Column(vec![Item::Text(format!("{title}: all keys"), 20.0, ACCENT), Item::Row(columns)]);
    Some(Panel::centred(sheet.card().button(Click::Nothing)))
}

fn is_listed(hud: &HudSource, bound: &Bound) -> bool {
    let is_allowed = match bound.action {
        Action::RESET => *hud.controller.allow_reset,
        Action::QUICK_SAVE | Action::QUICK_LOAD if !bound.is_own => hud.situation.allows_saving,
        Action::HELP | Action::MENU => true,
        action => *hud.controller.allow_switching || !action.is_for_every_pawn(),
    };
    is_allowed && bound.applies_to(hud.pawn.hints()) && !Action::PLACES[1..].contains(&bound.action)
}

fn row(hud: &HudSource, bound: &Bound) -> Option<Item> {
    let is_pad = hud.devices.last_used_pad;
    let caps: Vec<String> = match bound.action {
        Action::LOOK if !is_pad => hud.key_names().caps(Action::LOOK),
        _ => bound.keys.strokes().filter(|key| key.is_pad() == is_pad).map(|key| key.spelt(key_label)).collect(),
    };
    let caps: Vec<Item> = caps.into_iter().map(|cap| Item::Chip(cap, 13.0, false)).collect();
    let title = if bound.action == Action::PAWN_1 { "Pawn by place".to_owned() } else { bound.title() };
    (!caps.is_empty()).then(|| Item::Row(vec![Item::text(title, WHITE).cell(130.0), Item::Row(caps).cell(170.0)]))
}
