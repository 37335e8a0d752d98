use crate::{engine::*, math::Vec2};

/// A player's part of the window.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
#[visit(optional)]
pub(crate) struct Viewport {
    /// In pixels.
    #[default(Vec2::new(1280.0, 720.0))]
    pub window: Vec2,
    /// Its top left corner and its extent, as shares of the window.
    start: Vec2,
    #[default(Vec2::repeat(1.0))]
    share: Vec2,
    /// Whether the player has last used the touch screen, so that what is shown must be large enough for fingers.
    pub is_touched: bool,
}

impl Viewport {
    /// Makes it the part at `place` of so many.
    pub fn arrange(&mut self, place: usize, count: usize, is_side_by_side: bool) {
        let [columns, rows]: [usize; 2] = match count {
            0 | 1 => [1, 1],
            2 if is_side_by_side => [2, 1],
            2 => [1, 2],
            _ => [2, 2],
        };
        self.share = Vec2::new(1.0 / columns as f32, 1.0 / rows as f32);
        self.start = Vec2::new((place % columns) as f32, (place / columns) as f32).component_mul(&self.share);
    }

    pub fn is_whole(&self) -> bool {
        self.share == Vec2::repeat(1.0)
    }

    /// Left, top, width and height, from 0 to 1.
    pub fn shares(&self) -> [f32; 4] {
        [self.start.x, self.start.y, self.share.x, self.share.y]
    }

    /// In pixels.
    pub fn corner(&self) -> Vec2 {
        self.pixel(self.start)
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        let size = if self.is_whole() { self.window } else { self.pixel(self.start + self.share) - self.corner() };
        size.map(|side| side.max(1.0))
    }

    fn pixel(&self, share: Vec2) -> Vec2 {
        self.window.component_mul(&share).map(f32::round)
    }
}
