//! A capsule in the air, or sliding down what is too steep to stand on.

use super::GroundMovement;
use crate::{
    collide::Contact,
    math::{horizontal, Vec3, UP, ZERO},
    motion::walker::{Support, Walked, Walker},
};

/// A roof that faces down more than this ends a jump. A steeper one is slid along.
const ROOF_NORMAL: f32 = -0.5;

impl GroundMovement {
    /// A tick in the air, and what it landed or bumped its head on.
    pub(super) fn fly(
        &mut self,
        walker: &Walker,
        feet: Vec3,
        velocity: Vec3,
        gravity: f32,
        dt: f32,
    ) -> (Walked, Option<Contact>) {
        let state = &mut *self.live;
        let across = walker.slide_level(feet, velocity * dt, UP);
        let before = state.slip + UP * state.vertical_speed;
        let mut after = before + UP * (gravity * *self.gravity_scale * dt);
        let (fallen, touched) = walker.fall(across.feet, (before + after) * (dt / 2.0));
        match fallen.wall {
            Some(roof) if roof.normal.y < ROOF_NORMAL => {
                after.y = after.y.min(walker.solids.velocity_at(roof.collider, roof.point).y.max(0.0));
            }
            // A slope takes the speed into it, so it leaves the foot with no more than the drop gave it.
            Some(_) if after.y < 0.0 => after = touched.clip(after),
            _ => {}
        }
        state.vertical_speed = after.y;
        state.slip = horizontal(after);
        // It also lands when it comes within a hair of the ground, with no hit.
        (Walked { wall: across.wall, ..fallen }, fallen.wall.or(fallen.support.map(Support::contact)))
    }

    pub(super) fn land(&mut self) {
        self.live.vertical_speed = 0.0;
        self.live.climb_speed = 0.0;
        self.live.slip = ZERO;
    }
}
