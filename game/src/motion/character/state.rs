use crate::{
    engine::*,
    math::{Pose, Vec3},
    motion::{swept::can_be_set, GroundState, Up},
};

/// All that play changes of a [`CharacterMovement`](super::CharacterMovement).
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct CharacterState {
    /// Its pose, and what it stands on.
    pub ground: GroundState,
    pub(super) legs: Legs,
}

/// What a character has on top of its ground movement's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct Legs {
    /// Horizontal, over what it stands on.
    pub velocity: Vec3,
    pub edge_grace_left: f32,
    pub jump_wanted_for: f32,
}

impl CharacterState {
    /// At rest at `pose`. Its first step finds the ground.
    pub fn new(pose: Pose, up: Up) -> Self {
        Self { ground: GroundState::new(pose, up), legs: Legs::default() }
    }

    /// In the world, in m/s, with what a platform gives it. Steps are left out.
    pub fn velocity(&self) -> Vec3 {
        self.ground.velocity()
    }

    /// Sends it off at `velocity` in the world. An upward part leaves the ground, and earns no jump.
    /// From there its input speeds it up and slows it as ever, in the air by `air_control`.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            self.legs.velocity = self.ground.set_own_velocity(velocity);
            self.legs.edge_grace_left = 0.0;
        }
    }

    /// Forgets its motion and its ground.
    pub fn stop(&mut self) {
        self.ground.stop();
        self.legs = Legs::default();
    }
}
