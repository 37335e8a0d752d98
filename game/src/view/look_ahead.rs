use crate::{
    engine::*,
    math::{ease, Vec3},
};

/// Measures a point's velocity, to lead it by.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct LookAhead {
    last: Option<Vec3>,
    velocity: Vec3,
}

impl LookAhead {
    /// After a tick of `dt`. It follows the true one with a time constant of `smoothing` seconds, as a pawn starts at once.
    pub fn velocity(&mut self, point: Vec3, smoothing: f32, dt: f32) -> Vec3 {
        let moved = point - self.last.replace(point).unwrap_or(point);
        if dt > 0.0 {
            self.velocity +=
                (moved / dt - self.velocity) * if smoothing > 0.0 { ease(1.0 / smoothing, dt) } else { 1.0 };
        }
        self.velocity
    }
}
