use super::HudSource;
use crate::{
    nodes,
    script::StockPanel,
    ui::panel::{Item, Panel, Place, ALARM, WHITE},
};

pub(in crate::ui) fn crosshair(hud: &HudSource) -> Option<Panel> {
    (*hud.pawn.crosshair && hud.controller.outlook().directed.is_none() && hud.shows(StockPanel::Sights))
        .then(|| Panel(Place::At(hud.devices.screen / 2.0), Item::Mark(6.0, WHITE)))
}

/// A square round what a homing shot would go after.
pub(in crate::ui) fn lock_mark(hud: &HudSource) -> Option<Panel> {
    let graph = hud.tick.graph();
    let lock =
        Some(hud.weapon()?.lock()).filter(|&lock| nodes::is_live(graph, lock) && hud.shows(StockPanel::Sights))?;
    let pixel = hud.view.project(nodes::centre(graph, lock), hud.devices.screen)?;
    Some(Panel(Place::At(pixel.map(f32::round)), Item::Mark(38.0, ALARM)))
}
