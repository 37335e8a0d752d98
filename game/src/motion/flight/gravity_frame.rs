//! Reckoning with yaw and pitch where gravity does not pull along -Y.

use crate::math::{Angles, Quat, Vec3, FORWARD, UP};
use std::f32::consts::PI;

/// The world's frame, turned so that gravity pulls along its -Y. Without gravity it is the world's own.
///
/// ```
/// use pawnkit::{motion::flight::*, prelude::*};
///
/// let gravity = LEFT * 9.81;
/// let target = FORWARD * 30.0;
/// let frame = GravityFrame::of(gravity);
/// let angles = launch_angles(frame.local(target), 20.0, gravity.norm()).unwrap().low;
/// let velocity = frame.rotation(angles) * FORWARD * 20.0;
/// let (reached, _) = arc_at(ZERO, velocity, gravity, target.z / velocity.z);
/// assert!((reached - target).norm() < 0.001);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GravityFrame {
    /// `None` where no turn is needed.
    turn: Option<Quat>,
}

impl GravityFrame {
    /// For this gravity, of any strength.
    pub fn of(gravity: Vec3) -> Self {
        let is_upright = gravity.x == 0.0 && gravity.z == 0.0 && gravity.y <= 0.0;
        let overturned = || Quat::from_scaled_axis(FORWARD * PI);
        Self { turn: (!is_upright).then(|| Quat::rotation_between(&UP, &-gravity).unwrap_or_else(overturned)) }
    }

    /// The way against gravity, in the world.
    pub fn up(&self) -> Vec3 {
        self.turn.map_or(UP, |turn| turn * UP)
    }

    /// A vector of the world, in this frame.
    pub fn local(&self, vector: Vec3) -> Vec3 {
        self.turn.map_or(vector, |turn| turn.inverse_transform_vector(&vector))
    }

    /// Angles in this frame, as a rotation in the world.
    pub fn rotation(&self, angles: Angles) -> Quat {
        let local = angles.rotation();
        self.turn.map_or(local, |turn| turn * local)
    }
}
