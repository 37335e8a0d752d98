//! A view that turns with gravity. The control rotation is measured in a frame that is tipped along with the pawn,
//! by the shortest way in each tick, so it has no pole.

use super::Pawn;
use crate::{
    math::{wrap_degrees, Angles, Pose, Quat, Vec3, FORWARD, UP},
    motion::{Tipping, Up},
};

/// The cosine of the angle within which a view already stands as its pawn is placed.
const SAME_UP: f32 = 0.9999;

/// Which way is up for it.
impl Pawn {
    /// What its control rotation is measured in. That is the world's frame until gravity turns it.
    pub fn frame(&self) -> Quat {
        self.looking.frame.map_or(Quat::identity(), |frame| frame.rotation)
    }

    /// The way that is up in its view.
    pub fn up(&self) -> Up {
        self.looking.frame.and_then(|frame| Up::along(frame.rotation * UP)).unwrap_or_default()
    }

    /// Where it looks, in the world.
    pub fn view_rotation(&self) -> Quat {
        self.in_world(self.looking.control)
    }

    /// Angles of its frame, as a rotation in the world.
    pub fn in_world(&self, angles: Angles) -> Quat {
        self.looking.frame.map_or(angles.rotation(), |frame| frame.rotation * angles.rotation())
    }

    /// A rotation in the world, as angles of its frame.
    pub fn in_frame(&self, rotation: Quat) -> Angles {
        Angles::of(self.looking.frame.map_or(rotation, |frame| frame.rotation.inverse() * rotation))
    }

    /// Turns its view as a movement's `stand_against_gravity` has just turned its body.
    pub fn tip_view(&mut self, tipping: Option<Tipping>) {
        let Some(Tipping { up, turn, placed }) = tipping else { return };
        if let Some(body) = placed.filter(|body| self.up().height(body * UP) < SAME_UP) {
            self.stand_view_as_placed(body);
        }
        self.placing.last_pose.rotation = turn * self.placing.last_pose.rotation;
        self.set_frame(up.upright(turn * self.frame()), up);
    }

    /// Turns its view for one tick towards standing against `gravity`, for a pawn whose body physics turns.
    pub fn tip_view_against(&mut self, gravity: Vec3, dt: f32) {
        let Some(wanted) = Up::along(-gravity) else { return };
        if let Some((up, turn)) = self.up().tipped_towards(wanted, || self.view_rotation() * FORWARD, dt) {
            self.set_frame(up.upright(turn * self.frame()), up);
        }
    }

    /// The yaw stays, as the limits are measured from it.
    fn stand_view_as_placed(&mut self, body: Quat) {
        let gaze = self.looking.gaze;
        let placed_yaw = self.view_at(Pose { rotation: body, ..Pose::default() }).yaw;
        let rotation = body * Angles::from_yaw(gaze.yaw - placed_yaw).rotation();
        self.looking.frame = Some(Pose { rotation, ..Pose::default() });
        self.set_control_rotation(Angles { yaw: self.looking.control.yaw, ..gaze });
    }

    fn set_frame(&mut self, rotation: Quat, up: Up) {
        self.disturb();
        self.looking.frame = Some(Pose { rotation, ..Pose::default() });
        // Upright again, the frame is only a yaw, and the control rotation can be the world's.
        if up == Up::Y && !*self.limit_yaw {
            self.looking.frame = None;
            self.looking.control.yaw = wrap_degrees(self.looking.control.yaw + Angles::of(rotation).yaw);
        }
    }
}
