//! The control rotation: where a pawn's eyes look, apart from how its body stands.

use super::Pawn;
use crate::{
    engine::*,
    math::{between, ease, level, wrap_degrees, Angles, Pose, Vec2, FORWARD},
    script::Gizmos,
};

/// How long after the last look input a chase view starts to settle, in seconds.
const SETTLE_DELAY: f32 = 1.2;
/// From this speed up, in m/s, it settles at its full rate.
const SETTLE_SPEED: f32 = 6.0;

impl Pawn {
    /// Where it looks, in the world.
    pub fn control_rotation(&self) -> Angles {
        self.live.control
    }

    /// Makes it look somewhere, within its limits.
    pub fn set_control_rotation(&mut self, angles: Angles) {
        if angles.is_finite() {
            let yaw = wrap_degrees(angles.yaw - self.live.home_view.yaw);
            self.live.control = self.limited(Angles { yaw, ..angles });
        }
    }

    /// Turns the view to the left, as when the ground turns under it.
    pub fn turn_view(&mut self, degrees: f32) {
        if degrees != 0.0 {
            self.live.control = self.looked(Vec2::new(degrees, 0.0));
        }
    }

    /// Draws its view limits. Call it from the script's `gizmos`.
    pub fn gizmos(&self, gizmos: &mut Gizmos) {
        let eye = [*self.head, *self.camera, gizmos.node].into_iter().find(|&node| gizmos.graph.is_valid_handle(node));
        let (eye, facing) =
            (crate::nodes::pose(gizmos.graph, eye.unwrap_or_default()).position, gizmos.pose().angles().yaw);
        let mut fan = |from: Angles, to: Angles| {
            let rim = (0..=24).map(|step| {
                let mix = |from: f32, to: f32| from + (to - from) * step as f32 / 24.0;
                eye + Angles::new(facing + mix(from.yaw, to.yaw), mix(from.pitch, to.pitch), 0.0).rotation()
                    * FORWARD
                    * 1.5
            });
            gizmos.color = Color::opaque(255, 220, 80);
            gizmos.path([eye].into_iter().chain(rim).chain([eye]));
        };
        fan(Angles::new(0.0, *self.min_pitch, 0.0), Angles::new(0.0, *self.max_pitch, 0.0));
        if *self.limit_yaw {
            fan(Angles::from_yaw(*self.min_yaw), Angles::from_yaw(*self.max_yaw));
        }
    }

    /// For a pawn that steers towards where it looks.
    pub(crate) fn set_view_leads(&mut self, leads: bool) {
        self.live.view_leads = leads;
    }

    /// For a pawn whose first view is not its head's or its body's.
    pub(crate) fn set_first_view(&mut self, angles: Angles) {
        self.live.home_view = angles;
        self.set_control_rotation(angles);
    }

    /// The control rotation after a look of so many degrees, left and up.
    pub(crate) fn looked(&self, look: Vec2) -> Angles {
        let now = self.live.control;
        if look == Vec2::zeros() || !look.sum().is_finite() {
            return now;
        }
        // Measured from the middle of the range, so that neither end wraps round to the other.
        let middle = (*self.min_yaw + *self.max_yaw) / 2.0;
        let yaw = middle + wrap_degrees(now.yaw - self.live.home_view.yaw - middle) + look.x;
        self.limited(Angles::new(yaw, now.pitch + look.y, now.roll))
    }

    /// The body's rotation once it has followed the view on the axes that it may.
    pub(super) fn followed(&self, body: Angles) -> Option<Angles> {
        let (control, follows) =
            (self.live.control, [*self.use_controller_yaw, *self.use_controller_pitch, *self.use_controller_roll]);
        let pick = |axis: usize, control: f32, body: f32| if follows[axis] { control } else { body };
        let turned = Angles::new(
            pick(0, control.yaw, body.yaw),
            pick(1, control.pitch, body.pitch),
            pick(2, control.roll, body.roll),
        );
        let change = [turned.yaw - body.yaw, turned.pitch - body.pitch, turned.roll - body.roll];
        change.into_iter().any(|change| wrap_degrees(change).abs() > 2e-4).then_some(turned)
    }

    /// The view that it starts with at `pose`: its placed view, carried over.
    pub(super) fn view_at(&self, pose: Pose) -> Angles {
        let (from, to, view) = (self.live.home.angles(), pose.angles(), self.live.home_view);
        Angles::new(wrap_degrees(view.yaw - from.yaw + to.yaw), view.pitch - from.pitch + to.pitch, view.roll)
    }

    /// What a chase camera does after the body has moved to `pose`.
    pub(super) fn chase(&mut self, pose: &Pose, dt: f32) {
        if self.live.view_leads {
            return;
        }
        if *self.view_follows_body && !*self.use_controller_yaw {
            self.turn_view(wrap_degrees(pose.angles().yaw - self.live.last_pose.angles().yaw));
        }
        if *self.view_settle_rate > 0.0 && self.live.seconds_since_look > SETTLE_DELAY {
            let pace = (level(self.live.velocity).norm() / SETTLE_SPEED).min(1.0);
            let behind = self.view_at(Pose::new(pose.position, Angles::from_yaw(pose.angles().yaw)));
            if pace > 0.05 {
                self.set_control_rotation(self.live.control.towards(behind, ease(*self.view_settle_rate * pace, dt)));
            }
        }
    }

    /// `angles.yaw` is measured from the placed facing; that of the result is the world's.
    fn limited(&self, angles: Angles) -> Angles {
        let yaw = if *self.limit_yaw { between(angles.yaw, *self.min_yaw, *self.max_yaw) } else { angles.yaw };
        Angles::new(
            wrap_degrees(self.live.home_view.yaw + yaw),
            between(angles.pitch, *self.min_pitch, *self.max_pitch),
            between(wrap_degrees(angles.roll), *self.min_roll, *self.max_roll),
        )
    }
}
