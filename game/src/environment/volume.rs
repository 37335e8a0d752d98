use crate::math::{Pose, Vec3};
use std::f32::consts::PI;

/// A part of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Volume {
    /// A box about a pose.
    Box {
        /// Its middle, and how it is turned.
        pose: Pose,
        /// Its full extents, in m.
        size: Vec3,
    },
    /// A ball.
    Sphere {
        /// In the world.
        centre: Vec3,
        /// In m.
        radius: f32,
    },
}

impl Volume {
    /// Whether `point` is in it. One of no size holds nothing.
    pub fn holds(&self, point: Vec3) -> bool {
        self.is_within(point, 0.0)
    }

    /// Whether `point` is in it, or less than `reach` m from it.
    pub fn is_within(&self, point: Vec3, reach: f32) -> bool {
        let beyond = match *self {
            Self::Box { pose, size } => (pose.local_point(point).abs() - size / 2.0).sup(&Vec3::zeros()).norm(),
            Self::Sphere { centre, radius } => (point - centre).norm() - radius,
        };
        beyond <= reach && self.cubic_metres() > 0.0
    }

    /// Its middle.
    pub fn centre(&self) -> Vec3 {
        match *self {
            Self::Box { pose, .. } => pose.position,
            Self::Sphere { centre, .. } => centre,
        }
    }

    /// How much it holds.
    pub fn cubic_metres(&self) -> f32 {
        match *self {
            Self::Box { size, .. } => size.product(),
            Self::Sphere { radius, .. } => 4.0 / 3.0 * PI * radius.powi(3),
        }
    }
}
