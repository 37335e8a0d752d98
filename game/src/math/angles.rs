use super::{Quat, Vec3, FORWARD, LEFT, UP};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// A facing with a shorter level part points straight up or down.
const UPRIGHT: f32 = 1e-4;

/// A rotation in degrees, applied as yaw, then pitch, then roll.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, Visit)]
pub struct Angles {
    /// Positive turns left.
    pub yaw: f32,
    /// Positive looks up.
    pub pitch: f32,
    /// Positive drops the right side.
    pub roll: f32,
}

impl Angles {
    /// From degrees.
    pub const fn new(yaw: f32, pitch: f32, roll: f32) -> Self {
        Self { yaw, pitch, roll }
    }

    /// A level turn.
    pub const fn from_yaw(yaw: f32) -> Self {
        Self::new(yaw, 0.0, 0.0)
    }

    /// Facing along `direction`, without roll.
    pub fn facing(direction: Vec3) -> Self {
        let yaw = direction.x.atan2(direction.z);
        let pitch = direction.y.atan2(direction.x.hypot(direction.z));
        Self::new(yaw.to_degrees(), pitch.to_degrees(), 0.0)
    }

    /// The angles of `rotation`. Straight up or down, all of the turn is yaw.
    pub fn of(rotation: Quat) -> Self {
        let forward = rotation * FORWARD;
        let left = rotation * LEFT;
        let up = rotation * UP;
        let mut angles = Self::facing(forward);
        if forward.x.hypot(forward.z) < UPRIGHT {
            angles.yaw = (-left.z).atan2(left.x).to_degrees();
        } else {
            angles.roll = left.y.atan2(up.y).to_degrees();
        }
        angles
    }

    /// The same rotation as a quaternion.
    pub fn rotation(self) -> Quat {
        Quat::from_axis_angle(&Vec3::y_axis(), self.yaw.to_radians())
            * Quat::from_axis_angle(&Vec3::x_axis(), -self.pitch.to_radians())
            * Quat::from_axis_angle(&Vec3::z_axis(), self.roll.to_radians())
    }

    /// Part of the way to `other`, each axis by the shorter way round.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| wrap_degrees(from + wrap_degrees(to - from) * share);
        Self::new(mix(self.yaw, other.yaw), mix(self.pitch, other.pitch), mix(self.roll, other.roll))
    }

    /// Whether no angle is NaN or infinite.
    pub fn is_finite(self) -> bool {
        (self.yaw + self.pitch + self.roll).is_finite()
    }
}

/// The same direction, from -180° to 180°.
pub fn wrap_degrees(angle: f32) -> f32 {
    if angle.abs() <= 180.0 {
        angle
    } else {
        (angle + 180.0).rem_euclid(360.0) - 180.0
    }
}
