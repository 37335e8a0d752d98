use super::HudSource;
use crate::ui::panel::{Item, Panel, Place, DIM, WHITE};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};

/// Ping, loss and traffic, for a player who has asked for them.
pub(in crate::ui) fn connection(hud: &HudSource) -> Option<Panel> {
    let link = hud.tick.connection().filter(|_| hud.shows_connection)?;
    let traffic = |bytes: u32| format!("{:.1} kB/s", bytes as f32 / 1000.0);
    let rows = [
        ("Ping", format!("{:.0} ms", link.ping * 1000.0)),
        ("Loss", format!("{:.0}%", link.loss * 100.0)),
        ("Down", traffic(link.bytes_in)),
        ("Up", traffic(link.bytes_out)),
    ];
    let row = |(label, value): (&str, String)| {
        Item::Row(vec![Item::Text(label.to_owned(), 13.0, DIM).cell(44.0), Item::Text(value, 13.0, WHITE).cell(70.0)])
    };
    Some(Panel(
        Place::Edge(HorizontalAlignment::Right, VerticalAlignment::Center),
        Item::Column(rows.map(row).into()).card(),
    ))
}
