use super::{BodyMotion, Mass};
use crate::{engine::*, math::Pose};

/// Slower than this, in m/s or radians a second, a body is still.
const STILL: f32 = 2e-4;

/// How long a dynamic body has been still, so that a vehicle can tell when to stop working out its forces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Stillness {
    last_pose: Pose,
    last_mass: Mass,
    last_gravity_scale: f32,
    seconds: f32,
}

impl Stillness {
    /// Takes in where the last `dt` seconds have left the body. Call it once a tick.
    pub fn note(&mut self, body: &BodyMotion, dt: f32) {
        let before = self.last_pose;
        let weighs_the_same = body.mass == self.last_mass && body.gravity_scale == self.last_gravity_scale;
        let is_still = body.velocity.amax() < STILL
            && (body.pose.position - before.position).amax() < STILL * dt
            && (body.pose.rotation.coords - before.rotation.coords).amax() < STILL * dt;
        let seconds = if is_still && weighs_the_same { self.seconds + dt } else { 0.0 };
        *self = Self { last_pose: body.pose, last_mass: body.mass, last_gravity_scale: body.gravity_scale, seconds };
    }

    /// Starts the count again.
    pub fn disturb(&mut self) {
        self.seconds = 0.0;
    }

    /// Since it last moved, changed its weight or was disturbed.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }
}
