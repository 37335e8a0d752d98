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
    let under_pawn_bar = Place::At(Vec2::new(10.0, 64.0) * scale_of(viewport));
    (!lines.is_empty()).then(|| Panel(under_pawn_bar, Item::Column(lines).card()))
}

/// `player` counts from 1.
pub(crate) fn missing_pad(player: u32) -> Panel {
    Panel::centred(Item::Text(format!("Player {player} has no gamepad. Plug one in."), 18.0, ACCENT).card())
}
