use crate::{
    engine::*,
    math::{wrap_degrees, Angles, Quat, Vec3, UP},
};
use std::{f32::consts::PI, ops::Mul};

/// A vector that rises by less than this share of its length is level, but for rounding.
const LEVEL_ROUNDING: f32 = 1e-4;
/// A shorter vector than this has no direction.
const SHORTEST: f32 = 1e-6;

/// The way that is up for something that moves: a unit vector, by default +Y. `up * 2.0` is 2 m along it.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
pub struct Up(#[default(UP)] Vec3);

impl Up {
    /// The world's own.
    pub const Y: Self = Self(UP);

    /// Along `vector`. `None` if that has no direction, as the opposite of no gravity has none.
    pub fn along(vector: Vec3) -> Option<Self> {
        let length = vector.norm();
        (length.is_finite() && length > SHORTEST).then(|| Self(vector / length))
    }

    /// As a unit vector.
    pub fn vector(self) -> Vec3 {
        self.0
    }

    /// How far `vector` goes up.
    pub fn height(self, vector: Vec3) -> f32 {
        vector.dot(&self.0)
    }

    /// `vector` without its part along this.
    pub fn horizontal(self, vector: Vec3) -> Vec3 {
        vector - self * self.height(vector)
    }

    /// `vector` with `height` as its part along this.
    pub fn with_height(self, vector: Vec3, height: f32) -> Vec3 {
        self.horizontal(vector) + self * height
    }

    /// A horizontal move, tilted to lie in the plane whose normal is `floor`. That must not be a wall.
    pub fn along_floor(self, flat: Vec3, floor: Vec3) -> Vec3 {
        flat - self * (flat.dot(&floor) / self.height(floor))
    }

    /// The shortest turn that takes +Y to this.
    pub fn frame(self) -> Quat {
        Quat::rotation_between(&UP, &self.0).unwrap_or_else(|| Quat::from_axis_angle(&Vec3::z_axis(), PI))
    }

    /// A turn to the left about this.
    pub fn turn(self, degrees: f32) -> Quat {
        Quat::from_axis_angle(&fyrox::core::algebra::Unit::new_unchecked(self.0), degrees.to_radians())
    }

    /// The degrees by which `turn` goes to the left about this.
    pub fn yaw_of(self, turn: Quat) -> f32 {
        let frame = self.frame();
        wrap_degrees(Angles::of(frame.inverse() * turn * frame).yaw)
    }

    /// As [`Self::height`], but exactly 0 for a level vector, so that its sign can be trusted.
    pub(super) fn rise(self, vector: Vec3) -> f32 {
        let height = self.height(vector);
        if height.abs() > vector.norm() * LEVEL_ROUNDING {
            height
        } else {
            0.0
        }
    }
}

impl Mul<f32> for Up {
    type Output = Vec3;

    fn mul(self, height: f32) -> Vec3 {
        self.0 * height
    }
}
