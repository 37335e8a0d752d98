//! Open air that a shot has found ahead of it, so that most steps need no sweep against what stands still.
//! It is only geometry: whatever turns the shot, a step that stays inside it cannot hit anything fixed.

use crate::{
    collide::{Capsule, Solids},
    engine::*,
    math::Vec3,
};

/// How far a shot's centre may stray from the corridor's axis, in m.
const SPARE: f32 = 0.1;
/// Kept between the shot and the corridor's side, in m, for the tolerances of a sweep.
const SKIN: f32 = 0.01;
const LONGEST_SECONDS: f32 = 0.5;
/// Further than this from the origin, in m, rounding takes up the skin.
const FURTHEST: f32 = 5e3;
/// Stands in for the squared length of no axis, so that nothing is divided by zero.
const LEAST_SQUARED_LENGTH: f32 = 1e-12;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corridor {
    from: Vec3,
    axis: Vec3,
    radius: f32,
    /// The solids' version that it was found in.
    version: u32,
    /// Steps to take without looking for a new one, as something is near.
    wait: u8,
}

impl Corridor {
    /// Whether the way of `ball` along `step` is known to be open. If not, it may look ahead anew.
    #[inline]
    pub fn covers(&mut self, solids: &Solids, ball: Capsule, step: Vec3, velocity: Vec3, acceleration: Vec3) -> bool {
        if self.version == solids.fixed_version() && self.holds(ball, step) {
            return true;
        }
        if self.wait > 0 {
            self.wait -= 1;
            return false;
        }
        *self = Self::ahead(solids, ball, velocity, acceleration);
        self.holds(ball, step)
    }

    /// It is touching a surface, so its next step need not look.
    pub fn close(&mut self) {
        *self = Self { wait: 1, ..Self::default() };
    }

    #[inline]
    fn holds(&self, ball: Capsule, step: Vec3) -> bool {
        let room = self.radius - ball.radius - SKIN;
        let per_squared_length = 1.0 / self.axis.norm_squared().max(LEAST_SQUARED_LENGTH);
        let is_inside = |offset: Vec3| {
            let share = (offset.dot(&self.axis) * per_squared_length).clamp(0.0, 1.0);
            (offset - self.axis * share).norm_squared() < room * room
        };
        room > 0.0 && is_inside(ball.start + step - self.from) && is_inside(ball.start - self.from)
    }

    /// As much of the parabola as fits, with the axis half way between it and its chord.
    fn ahead(solids: &Solids, ball: Capsule, velocity: Vec3, acceleration: Vec3) -> Self {
        let seconds = (15.0 * SPARE / acceleration.norm()).sqrt().min(LONGEST_SECONDS);
        let from = ball.start - acceleration * (seconds * seconds / 16.0);
        let radius = ball.radius + SKIN + SPARE;
        let chord = (velocity + acceleration * (seconds / 2.0)) * seconds;
        let is_near = from.amax() + chord.amax() < FURTHEST;
        let share = if is_near { solids.clear_share(Capsule::ball(from, radius), chord) } else { 0.0 };
        Self {
            from,
            axis: chord * share,
            radius: if share > 0.0 { radius } else { 0.0 },
            version: solids.fixed_version(),
            wait: if share < 1.0 { 2 } else { 0 },
        }
    }
}

/// It is not stored, and reading forgets it: after a rewind, its version may come to mean other solids.
impl Visit for Corridor {
    fn visit(&mut self, _name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            *self = Self::default();
        }
        Ok(())
    }
}
