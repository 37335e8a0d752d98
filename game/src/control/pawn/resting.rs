use super::Pawn;
use crate::math::{Pose, Vec3};

/// Seconds after which a still pawn's camera, model and sounds have settled.
const REST_AFTER: f32 = 1.5;
/// Slower than this, in m/s or radians a second, a pawn is still.
const STILL: f32 = 2e-4;

/// Resting, which lets a crowd that stands about cost little.
impl Pawn {
    /// Whether no one has driven it, and it has been still, for so long that there is nothing new to show.
    pub fn is_resting(&self) -> bool {
        self.rest.still_for > REST_AFTER
    }

    /// Ends its rest, as something about it has changed.
    pub fn disturb(&mut self) {
        self.rest.still_for = 0.0;
    }

    pub(in crate::control) fn wake_if_called_on(&mut self) {
        let is_to_be_moved =
            self.placing.wants_reset || self.placing.destination.is_some() || self.placing.shove.is_some();
        if self.driving.next.is_some() || self.is_possessed() || is_to_be_moved {
            self.disturb();
        }
    }

    /// Takes in where a tick of `dt` has left it.
    pub(in crate::control) fn note_motion(&mut self, pose: Pose, velocity: Vec3, dt: f32) {
        let before = self.placing.last_pose;
        let is_still = velocity.amax() < STILL
            && (pose.position - before.position).amax() < STILL * dt
            && (pose.rotation.coords - before.rotation.coords).amax() < STILL * dt
            && self.rest.last_control == self.looking.control;
        self.rest.last_control = self.looking.control;
        self.rest.still_for = if is_still { self.rest.still_for + dt } else { 0.0 };
        self.set_motion(pose, velocity);
        if !self.is_resting() {
            self.chase(&before, &pose, dt);
        }
    }
}
