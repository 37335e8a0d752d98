use crate::{
    engine::*,
    math::{wrap_degrees, Angles, Quat, Vec3, FORWARD, UP},
};
use fyrox::core::algebra::Quaternion;
use std::{
    f32::consts::{FRAC_PI_2, PI},
    ops::Mul,
};

/// A vector that rises by less than this share of its length is level, but for rounding.
const LEVEL_ROUNDING: f32 = 1e-4;
/// A shorter vector than this has no direction.
const SHORTEST: f32 = 1e-6;
/// How fast it follows gravity, in degrees a second.
const TIPPING_RATE: f32 = 360.0;
/// The cosine of the angle beyond which no way round is the shorter.
const OVERTURNED: f32 = -0.999;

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

    /// `rotation`, tipped by the shortest way so that its +Y is along this.
    pub fn upright(self, rotation: Quat) -> Quat {
        Quat::new_normalize(*(shortest_turn(rotation * UP, self.0, || rotation * FORWARD) * rotation))
    }

    /// Where `dt` seconds of turning towards `wanted` take it, and that turn. `None` if it is there.
    /// To turn right over it rolls about `forward`.
    pub fn tipped_towards(self, wanted: Self, forward: impl FnOnce() -> Vec3, dt: f32) -> Option<(Self, Quat)> {
        let is_there = self == wanted || (wanted != Self::Y && (wanted.0 - self.0).amax() < SHORTEST);
        if is_there {
            return None;
        }
        let most = TIPPING_RATE.to_radians() * dt;
        if self.height(wanted.0) >= most.min(FRAC_PI_2).cos() {
            return Some((wanted, shortest_turn(self.0, wanted.0, forward)));
        }
        let is_overturned = self.height(wanted.0) < OVERTURNED;
        let axis = if is_overturned { self.horizontal(forward()) } else { self.0.cross(&wanted.0) };
        let axis = axis.try_normalize(SHORTEST).unwrap_or_else(|| self.frame() * FORWARD);
        let turn = Quat::from_scaled_axis(axis * most.min(FRAC_PI_2));
        Some((Self::along(turn * self.0)?, turn))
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

/// Between unit vectors, and about `half_turn_axis` if they are opposite. The library's own loses small turns.
fn shortest_turn(from: Vec3, to: Vec3, half_turn_axis: impl FnOnce() -> Vec3) -> Quat {
    let halfway = Quaternion::from_parts(1.0 + from.dot(&to), from.cross(&to));
    Quat::try_new(halfway, LEVEL_ROUNDING).unwrap_or_else(|| Quat::from_scaled_axis(half_turn_axis() * PI))
}

impl Mul<f32> for Up {
    type Output = Vec3;

    fn mul(self, height: f32) -> Vec3 {
        self.0 * height
    }
}
