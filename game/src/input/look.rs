use crate::math::Vec2;
use smart_default::SmartDefault;

/// A player's feel for looking.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault)]
pub(crate) struct Look {
    #[default(0.25)]
    pub degrees_per_count: f32,
    /// At full tilt, before the pawn's `look_scale`.
    #[default(400.0)]
    pub stick_degrees_per_second: f32,
    pub invert: bool,
}

impl Look {
    /// Degrees left and up for mouse counts right and down. `scale` is the pawn's.
    pub fn of_mouse(&self, counts: Vec2, scale: f32) -> Vec2 {
        self.scaled(-counts * self.degrees_per_count, scale)
    }

    /// Degrees left and up for a stick that is tilted left and up for `dt`.
    pub fn of_stick(&self, tilt: Vec2, scale: f32, dt: f32) -> Vec2 {
        self.scaled(tilt * self.stick_degrees_per_second * dt, scale)
    }

    fn scaled(&self, degrees: Vec2, scale: f32) -> Vec2 {
        Vec2::new(degrees.x, if self.invert { -degrees.y } else { degrees.y }) * scale
    }
}
