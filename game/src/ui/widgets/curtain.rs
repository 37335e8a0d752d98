use crate::{
    engine::*,
    math::Vec2,
    ui::panel::{Item, Panel, Place, ACCENT, DIM},
};

/// The dark that a level loads behind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Curtain {
    /// From 0 to 1, as `progress` is.
    pub darkness: f32,
    /// `None` once it is lifting.
    pub progress: Option<f32>,
}

impl Curtain {
    pub fn panels(self) -> Vec<Panel> {
        let veil = Item::Veil(Color::from_rgba(8, 10, 16, (self.darkness * 255.0) as u8));
        let bar = self.progress.map(|share| Item::Pile(vec![Item::text("Loading", DIM), Item::Bar(share, ACCENT)]));
        [Panel(Place::At(Vec2::zeros()), veil)].into_iter().chain(bar.map(Panel::centred)).collect()
    }
}
