//! Getting over a step without standing on anything, as when skimming the ground or swimming.

use super::{shape::TOUCH, Walker};
use crate::{collide::Contact, math::Vec3};

/// Going over must get further by this share of the move.
const LEAST_GAIN: f32 = 1e-3;

impl Walker<'_> {
    /// Where `motion` ends if it goes over `obstacle`, which has stopped it at `stopped`.
    /// `None` unless that is a step up from ground that is near below.
    pub fn vault(&self, feet: Vec3, motion: Vec3, stopped: Vec3, obstacle: &Contact) -> Option<Vec3> {
        let up = self.up;
        let across = up.horizontal(motion);
        if self.is_walkable(obstacle.normal) || up.height(obstacle.normal) < -TOUCH {
            return None;
        }
        // A ray, as the capsule may already be resting on the step's edge.
        let reach = self.step_height + self.shape.radius;
        let ground = self.solids.ray(self.shape.start + feet, up * -reach, self.filter)?.contact;
        let lift = self.step_height - up.height(feet - ground.point);
        if lift <= 0.0 || !self.is_walkable(ground.normal) {
            return None;
        }
        let lift = lift * self.free_share(feet, up * lift);
        let raised = self.slide_across(feet + up * lift, across, up.vector()).feet;
        let drop = up * (up.height(motion) - lift).min(0.0);
        let end = raised + drop * self.free_share(raised, drop);
        ((end - stopped).dot(&across) > LEAST_GAIN * across.norm_squared()).then_some(end)
    }
}
