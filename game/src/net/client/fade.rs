//! A node that the server has put right is drawn where it was, and that offset dies away.

use crate::math::{ease, Vec3};

/// In m/s. A large offset that died away at the same rate as a small one would be seen as a jump.
const FASTEST: f32 = 12.0;
/// Per second. At that speed alone, the offset of something very fast would last for ever.
const LEAST_RATE: f32 = 1.5;

pub(super) struct Fade {
    /// Per second.
    pub rate: f32,
    /// An offset of less than so many m is over.
    pub least: f32,
}

impl Fade {
    pub fn step(&self, offset: &mut Vec3, has_teleported: bool, dt: f32) {
        let is_over = has_teleported || offset.norm() < self.least;
        let share = ease(self.rate, dt).min(FASTEST * dt / offset.norm()).max(ease(LEAST_RATE, dt));
        *offset *= if is_over { 0.0 } else { 1.0 - share };
    }
}
