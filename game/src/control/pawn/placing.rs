use super::Pawn;
use crate::math::{Angles, Pose, Vec3, ZERO};

/// Where it is and how it moves; resets and teleports.
impl Pawn {
    /// Its velocity over the last tick, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.placing.velocity
    }

    /// Puts it back at its reset point, at rest, before its next tick.
    pub fn reset(&mut self) {
        self.placing.wants_reset = true;
    }

    /// Puts it at `pose`, at rest and looking that way, before its next tick.
    pub fn teleport(&mut self, pose: Pose) {
        self.placing.destination = pose.is_finite().then_some(pose);
    }

    /// Whether it was reset or teleported just before this tick. A pawn script forgets its motion then.
    pub fn was_teleported(&self) -> bool {
        self.placing.was_teleported
    }

    /// Where a reset puts it. At first that is where it was placed.
    pub fn reset_point(&self) -> Pose {
        self.placing.home
    }

    /// Moves its reset point, as at a checkpoint.
    pub fn set_reset_point(&mut self, pose: Pose) {
        if pose.is_finite() {
            self.looking.home_view = self.view_at(pose);
            self.placing.home = pose;
        }
    }

    pub(in crate::control) fn is_placed(&self) -> bool {
        self.placing.is_placed
    }

    /// Notes where its designer put it, and which way it looks there.
    pub(in crate::control) fn note_placing(&mut self, home: Pose, view: Angles) {
        self.placing.is_placed = true;
        self.placing.home = home;
        self.placing.last_pose = home;
        self.looking.seconds_since_look = f32::MAX;
        self.set_first_view(view);
    }

    pub(in crate::control) fn last_pose(&self) -> Pose {
        self.placing.last_pose
    }

    pub(in crate::control) fn set_motion(&mut self, pose: Pose, velocity: Vec3) {
        self.placing.last_pose = pose;
        self.placing.velocity = velocity;
    }

    /// Where it must be put before this tick, if anywhere.
    pub(in crate::control) fn take_destination(&mut self, kill_height: f32) -> Option<Pose> {
        let placing = &mut *self.placing;
        let has_fallen = placing.last_pose.position.y < kill_height && placing.home.position.y >= kill_height;
        let is_reset = std::mem::take(&mut placing.wants_reset) || has_fallen || !placing.last_pose.is_finite();
        let destination = placing.destination.take().or(is_reset.then_some(placing.home));
        placing.was_teleported = destination.is_some();
        let pose = destination?;
        self.set_control_rotation(self.view_at(pose));
        self.set_motion(pose, ZERO);
        // That was aimed from where it has just left.
        self.driving.command.aim = None;
        Some(pose)
    }
}
