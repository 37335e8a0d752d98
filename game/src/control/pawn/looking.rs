//! The control rotation: where a pawn's eyes look, apart from how its body stands.

use super::Pawn;
use crate::{
    control::Command,
    engine::*,
    math::{between, ease, wrap_degrees, Angles, Pose, Quat, Vec2, Vec3, FORWARD},
    nodes,
    script::Gizmos,
};

/// How long after the last look input a chase view starts to settle, in seconds.
const SETTLE_DELAY: f32 = 1.2;
/// From this speed up, in m/s, it settles at its full rate.
const SETTLE_SPEED: f32 = 6.0;

/// A command's rotation is taken bit for bit if it is this near, in degrees, to one within the limits.
const ROUNDING: f32 = 1e-3;
/// A smaller turn of the body, in degrees, is rounding.
const LEAST_TURN: f32 = 2e-4;

/// Where it looks.
impl Pawn {
    /// Where it looks, in its [`frame`](Self::frame). That is the world's until gravity turns it.
    pub fn control_rotation(&self) -> Angles {
        self.looking.control
    }

    /// Makes it look somewhere, within its limits.
    pub fn set_control_rotation(&mut self, angles: Angles) {
        if angles.is_finite() {
            let yaw = wrap_degrees(angles.yaw - self.looking.home_view.yaw);
            self.looking.control = self.limited(Angles { yaw, ..angles });
        }
    }

    /// Where the pawn at `node` looks from and to, without regard to any camera's place: from its head, or else
    /// its origin, along the control rotation. One whose camera is fixed to its body looks the way that it faces.
    pub fn sight(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        if graph.is_valid_handle(*self.head) {
            return Pose { rotation: self.view_rotation(), ..nodes::pose(graph, *self.head) };
        }
        let body = nodes::pose(graph, node);
        if self.camera.is_some() {
            body
        } else {
            Pose { rotation: self.view_rotation(), ..body }
        }
    }

    /// Turns the view to the left, as when the ground turns under it.
    pub fn turn_view(&mut self, degrees: f32) {
        if degrees != 0.0 {
            self.looking.control = self.looked(Vec2::new(degrees, 0.0));
        }
    }

    /// Draws its view limits. Call it from the script's `gizmos`.
    pub fn gizmos(&self, gizmos: &mut Gizmos) {
        let eye = [*self.head, *self.camera, gizmos.node].into_iter().find(|&node| gizmos.graph.is_valid_handle(node));
        let eye = nodes::pose(gizmos.graph, eye.unwrap_or_default()).position;
        let facing = gizmos.pose().angles().yaw;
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

    /// For a pawn that steers towards where it looks: while it does, its view does not turn with its body.
    pub fn set_view_leads(&mut self, leads: bool) {
        self.looking.view_leads = leads;
    }

    /// Has a player's look turn it only `share` as far as `look_scale` says, until this is called with 1.
    pub fn slow_look(&mut self, share: f32) {
        self.looking.slowing = if share.is_finite() { 1.0 - share.max(0.0) } else { 0.0 };
    }

    pub(crate) fn present_look_scale(&self) -> f32 {
        *self.look_scale * (1.0 - self.looking.slowing)
    }

    /// For a pawn whose first view is not its head's or its body's. Call it in its first `start`.
    pub fn set_first_view(&mut self, angles: Angles) {
        self.looking.home_view = angles;
        self.looking.gaze = Angles::of(self.placing.home.rotation.inverse() * angles.rotation());
        self.set_control_rotation(angles);
    }

    /// The control rotation after a look of so many degrees, left and up.
    pub fn looked(&self, look: Vec2) -> Angles {
        let now = self.looking.control;
        if look == Vec2::zeros() || !look.sum().is_finite() {
            return now;
        }
        // Measured from the middle of the range, so that neither end wraps round to the other.
        let middle = (*self.min_yaw + *self.max_yaw) / 2.0;
        let yaw = middle + wrap_degrees(now.yaw - self.looking.home_view.yaw - middle) + look.x;
        self.limited(Angles::new(yaw, now.pitch + look.y, now.roll))
    }

    /// The pose of the node that turns at once with the view. An eased view has none.
    pub(crate) fn pivot(&self, graph: &Graph, node: Handle<Node>) -> Option<Pose> {
        let follows = *self.use_controller_yaw && *self.use_controller_pitch;
        let candidates = [*self.head, if follows { node } else { Handle::NONE }];
        let turning = candidates.into_iter().find(|&node| graph.is_valid_handle(node))?;
        Some(nodes::pose(graph, turning))
    }

    pub(in crate::control) fn seconds_since_look(&self) -> f32 {
        self.looking.seconds_since_look
    }

    pub(in crate::control) fn set_seconds_since_look(&mut self, seconds: f32) {
        self.looking.seconds_since_look = seconds;
    }

    pub(super) fn look_as_told(&mut self, command: &Command, dt: f32) {
        let told = command.control_rotation;
        let is_turning = command.intent.look != Vec2::zeros() || told != self.looking.control;
        self.looking.seconds_since_look = if is_turning { 0.0 } else { self.looking.seconds_since_look + dt };
        if told == self.looking.control {
            return;
        }
        self.set_control_rotation(told);
        let kept = self.looking.control;
        let error = Vec3::new(wrap_degrees(kept.yaw - told.yaw), kept.pitch - told.pitch, kept.roll - told.roll);
        if told.is_finite() && told.yaw.abs() <= 180.0 && error.amax() < ROUNDING {
            self.looking.control = told;
        }
    }

    /// The body's rotation once it has followed the view on the axes that it may.
    pub(in crate::control) fn followed(&self, rotation: Quat) -> Option<Quat> {
        let body = self.in_frame(rotation);
        let control = self.looking.control;
        let turned = Angles::new(
            if *self.use_controller_yaw { control.yaw } else { body.yaw },
            if *self.use_controller_pitch { control.pitch } else { body.pitch },
            if *self.use_controller_roll { control.roll } else { body.roll },
        );
        let change = [turned.yaw - body.yaw, turned.pitch - body.pitch, turned.roll - body.roll];
        change.into_iter().any(|change| wrap_degrees(change).abs() > LEAST_TURN).then(|| self.in_world(turned))
    }

    /// The view that it starts with at `pose`: its placed view, carried over.
    pub(super) fn view_at(&self, pose: Pose) -> Angles {
        let from = self.placing.home.angles();
        let to = pose.angles();
        let view = self.looking.home_view;
        Angles::new(wrap_degrees(view.yaw - from.yaw + to.yaw), view.pitch - from.pitch + to.pitch, view.roll)
    }

    /// What a chase camera does after the body has moved from `before` to `pose`.
    pub(super) fn chase(&mut self, before: &Pose, pose: &Pose, dt: f32) {
        if self.looking.view_leads {
            return;
        }
        if *self.view_follows_body && !*self.use_controller_yaw {
            self.turn_view(wrap_degrees(self.in_frame(pose.rotation).yaw - self.in_frame(before.rotation).yaw));
        }
        if *self.view_settle_rate > 0.0 && self.looking.seconds_since_look > SETTLE_DELAY {
            let pace = (self.up().horizontal(self.placing.velocity).norm() / SETTLE_SPEED).min(1.0);
            let behind = Angles { yaw: self.in_frame(pose.rotation).yaw + self.looking.gaze.yaw, ..self.looking.gaze };
            if pace > 0.05 {
                self.set_control_rotation(
                    self.looking.control.towards(behind, ease(*self.view_settle_rate * pace, dt)),
                );
            }
        }
    }

    /// `angles.yaw` is measured from the placed facing; that of the result is the world's.
    fn limited(&self, angles: Angles) -> Angles {
        let yaw = if *self.limit_yaw { between(angles.yaw, *self.min_yaw, *self.max_yaw) } else { angles.yaw };
        Angles::new(
            wrap_degrees(self.looking.home_view.yaw + yaw),
            between(angles.pitch, *self.min_pitch, *self.max_pitch),
            between(wrap_degrees(angles.roll), *self.min_roll, *self.max_roll),
        )
    }
}
