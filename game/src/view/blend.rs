use super::View;
use crate::{
    engine::*,
    math::{smoothstep, wrap_degrees, Angles},
};

/// The way from one view to another, which may be moving.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Blend {
    from: View,
    seconds: f32,
    /// Kept continuous, so a target that passes the half turn does not make the view jump.
    yaw_to_go: f32,
}

impl Blend {
    /// One that begins at `view`.
    pub fn leaving(view: View) -> Self {
        Self { from: view, ..Self::default() }
    }

    /// Whether any time has passed in it.
    pub fn has_begun(&self) -> bool {
        self.seconds > 0.0
    }

    /// The view `dt` later, or `None` once it has lasted its `duration`.
    pub fn advance(&mut self, target: &View, duration: f32, dt: f32) -> Option<View> {
        self.seconds += dt;
        if self.seconds >= duration {
            return None;
        }
        let from = self.from.pose.angles();
        let to = target.pose.angles();
        let share = smoothstep(self.seconds / duration);
        self.yaw_to_go += wrap_degrees(to.yaw - from.yaw - self.yaw_to_go);
        let angles = Angles { yaw: from.yaw + self.yaw_to_go * share, ..from.towards(to, share) };
        Some(self.from.towards(target, share, angles.rotation()))
    }
}
