use crate::{
    engine::*,
    math::{ease, Vec3},
};

/// Trails a moving point: by `seconds` times its velocity, once that is steady, at any tick rate.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Damping {
    last: Option<Vec3>,
    trail: Vec3,
}

impl Damping {
    /// From `point` to where it has got to, after a tick of `dt`. `seconds` is its time constant, and 0 is rigid.
    pub fn trail(&mut self, point: Vec3, seconds: f32, dt: f32) -> Vec3 {
        let moved = point - self.last.replace(point).unwrap_or(point);
        if seconds <= 0.0 {
            self.trail = Vec3::zeros();
        } else if dt > 0.0 {
            self.trail += (-moved / dt * seconds - self.trail) * ease(1.0 / seconds, dt);
        }
        self.trail
    }
}
