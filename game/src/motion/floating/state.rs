use crate::{
    engine::*,
    math::{Pose, Vec3, ZERO},
    motion::{
        swept::{can_be_set, Bumper, Parting, Squeeze},
        Up,
    },
};

/// All that play changes of a [`FloatingMovement`](super::FloatingMovement).
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct FloatingState {
    /// Its centre, and how it is turned.
    pub pose: Pose,
    /// Which way it looks for room in a tight place. It makes no difference to its flight.
    pub up: Up,
    pub(super) velocity: Vec3,
    /// What launches and pushes have given it on top of that.
    pub(super) drift: Vec3,
    pub(super) bumper: Bumper,
    pub(super) squeeze: Squeeze,
    pub(super) parting: Parting,
}

impl FloatingState {
    /// At rest at `pose`.
    pub fn new(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// In m/s.
    pub fn velocity(&self) -> Vec3 {
        self.velocity + self.drift
    }

    /// Sends it off at `velocity`. From there its input speeds it up and slows it as ever.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            self.velocity = velocity;
            self.drift = ZERO;
        }
    }

    /// Throws it at `velocity`, which it loses at 10 m/s² whatever its input. That adds to it.
    pub fn launch(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            self.velocity = ZERO;
            self.drift = velocity;
        }
    }

    /// Adds `velocity`, which it loses in the same way.
    pub fn push(&mut self, velocity: Vec3) {
        if can_be_set(self.drift + velocity) {
            self.drift += velocity;
        }
    }

    /// Stops at once.
    pub fn stop(&mut self) {
        self.velocity = ZERO;
        self.drift = ZERO;
        self.squeeze = Squeeze::Free;
    }
}
