//! Which widgets the HUD has.

use super::{
    panel::Panel,
    widgets::{add_entries, connection, crosshair, help, hints, lock_mark, pawn_bar, readouts, HudSource},
};

/// Each gives its panel, if it has anything to show. A later one is drawn over an earlier one.
const WIDGETS: [fn(&HudSource) -> Option<Panel>; 7] =
    [crosshair, lock_mark, connection, pawn_bar, help, hints, readouts];

pub(crate) fn hud_panels(source: &HudSource) -> Vec<Panel> {
    let mut panels: Vec<Panel> = WIDGETS.iter().filter_map(|widget| widget(source)).collect();
    add_entries(source, &mut panels);
    panels
}
