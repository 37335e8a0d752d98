use crate::{
    camera::Viewport,
    math::Vec2,
    ui::panel::{scale_of, Item, Panel, Place, ACCENT, ALARM, DIM},
};

const MOST_NOTICES: usize = 4;

/// The newest faults, and what hot reload is doing. They are shown even where the rest of the HUD is off.
pub(crate) fn notices(notices: &[String], status: &str, viewport: Viewport) -> Option<Panel> {
    let newest = &notices[notices.len().saturating_sub(MOST_NOTICES)..];
    let mut lines: Vec<Item> =
        newest.iter().map(|notice| Item::Paragraph(notice.chars().take(400).collect(), 420.0, ALARM)).collect();
    if notices.len() > newest.len() {
        lines.push(Item::text(format!("and {} more in the log", notices.len() - newest.len()), DIM));
    }
    lines.extend((!status.is_empty()).then(|| Item::Paragraph(status.to_owned(), 420.0, ACCENT)));
    // They go under the pawn bar. A touch screen has the readouts there, so beside or below those.
    let corner = match (viewport.is_touched, viewport.size().x > viewport.size().y) {
        (false, _) => Vec2::new(10.0, 64.0),
        (true, true) => Vec2::new(225.0, 64.0),
        (true, false) => Vec2::new(4.0, 240.0),
    };
    (!lines.is_empty()).then(|| Panel(Place::At(corner * scale_of(viewport)), Item::Column(lines).card()))
}

/// `player` counts from 1.
pub(crate) fn missing_pad(player: u32) -> Panel {
    Panel::centred(Item::Text(format!("Player {player} has no gamepad. Plug one in."), 18.0, ACCENT).card())
}
