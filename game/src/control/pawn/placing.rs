use super::Pawn;
use crate::{
    math::{Angles, Pose, Vec3, ZERO},
    script::Shove,
};

/// Where it is and how it moves; resets and teleports.
impl Pawn {
    /// Its velocity over the last tick, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.placing.velocity
    }

    /// Sends it off at `velocity` in the world, in m/s, from its next tick. A character keeps that speed in the air.
    ///
    /// ```
    /// use pawnkit::{prelude::*, Block, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.add(Block::floor(100.0));
    /// let hero = rig.spawn("third_person", [0.0; 3]);
    /// rig.start().pawn_mut(hero).launch(Vec3::new(0.0, 9.81, 5.0));
    /// assert!((rig.run(3.0).position(hero).z - 10.0).abs() < 0.01);
    /// ```
    pub fn launch(&mut self, velocity: Vec3) {
        self.placing.shove = Some(Shove { launch: Some(velocity), impulse: ZERO });
    }

    /// Gives it an impulse in the world, in N·s, in its next tick. The heavier it is, the less that moves it.
    pub fn push(&mut self, impulse: Vec3) {
        self.placing.shove.get_or_insert_default().impulse += impulse;
    }

    /// What it is to be given in its next tick.
    pub(crate) fn shove_mut(&mut self) -> &mut Option<Shove> {
        &mut self.placing.shove
    }

    /// The reset, the teleport and the shove that wait for its next tick.
    pub(crate) fn pending(&self) -> (bool, Option<Pose>, Option<Shove>) {
        (self.placing.wants_reset, self.placing.destination, self.placing.shove)
    }

    pub(crate) fn set_pending(&mut self, pending: (bool, Option<Pose>, Option<Shove>)) {
        (self.placing.wants_reset, self.placing.destination, self.placing.shove) = pending;
    }

    pub(in crate::control) fn take_shove(&mut self) -> Option<Shove> {
        self.placing.shove.take()
    }

    /// Puts it back at its reset point, at rest, before its next tick.
    pub fn reset(&mut self) {
        self.placing.wants_reset = true;
        self.placing.shove = None;
    }

    /// Puts it at `pose`, at rest and looking that way, before its next tick.
    pub fn teleport(&mut self, pose: Pose) {
        self.placing.destination = pose.is_finite().then_some(pose);
        self.placing.shove = None;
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

    /// Notes where its designer put it, and which way it looks there: in the world, and in its own frame.
    pub(in crate::control) fn note_placing(&mut self, home: Pose, view: Angles, gaze: Angles) {
        self.placing.is_placed = true;
        self.placing.home = home;
        self.placing.last_pose = home;
        self.looking.seconds_since_look = f32::MAX;
        self.set_first_view(view);
        self.looking.gaze = gaze;
    }

    /// At the end of the last tick.
    pub(crate) fn last_position(&self) -> Vec3 {
        self.placing.last_pose.position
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
        self.looking.frame = None;
        self.set_control_rotation(self.view_at(pose));
        self.set_motion(pose, ZERO);
        // That was aimed from where it has just left.
        self.driving.command.aim = None;
        Some(pose)
    }
}
