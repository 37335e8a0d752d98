//! A move that takes no notice of gravity or the ground.

use super::{GroundInput, GroundMovement, GroundState, Moved};
use crate::{
    math::{is_finite, Pose, ZERO},
    motion::{slide, Effects, Surroundings},
};
use std::ops::ControlFlow;

impl GroundMovement {
    /// Takes `state` through `dt` seconds at the whole of the input's velocity, upwards too, and without gravity.
    /// It slides along what it meets, and goes over steps. Its velocity afterwards is what is left of that one.
    pub fn glide(
        &self,
        state: &mut GroundState,
        input: GroundInput,
        around: &Surroundings,
        dt: f32,
    ) -> (Moved, Effects) {
        let velocity = if is_finite(input.velocity) { input.velocity } else { ZERO };
        let walker = self.walker(state, around);
        let start = state.pose.position;
        let mut moved = Moved::default();
        let mut left = velocity;
        let feet = match state.get_clear(&walker, walker.up.horizontal(velocity), around, dt) {
            ControlFlow::Break(feet) => feet,
            ControlFlow::Continue(feet) => {
                let motion = velocity * dt;
                let slid = slide(walker.solids, walker.shape.moved(feet), motion, walker.filter);
                let stopped = feet + slid.offset;
                let over = slid.first.and_then(|obstacle| walker.vault(feet, motion, stopped, &obstacle));
                if let Some(over) = over {
                    moved.stepped = walker.up.height(over - feet - motion);
                } else {
                    left = slid.planes.clip(velocity);
                    moved.wall = slid.first.filter(|contact| !walker.is_walkable(contact.normal));
                }
                over.unwrap_or(stopped)
            }
        };
        moved.offset = feet - start;
        state.pose = Pose { position: feet, rotation: input.rotation };
        state.take_up_gliding(left, (walker.up.rise(velocity) <= 0.0).then(|| walker.support(feet)).flatten());
        let mut effects = Effects::default();
        if let Some(contact) = moved.wall {
            effects.bump = state.bumper.touch(contact, velocity, around, dt);
            effects.push = self.push_body(state, &contact, [velocity, ZERO], around, dt);
        }
        (moved, effects)
    }
}
