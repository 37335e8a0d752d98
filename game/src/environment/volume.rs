use crate::math::{Capsule, Pose, Vec3};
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

    /// Whether a capsule touches it anywhere on its way along `motion`. A box takes the capsule for the box round it.
    pub fn is_met_by(&self, capsule: Capsule, motion: Vec3) -> bool {
        let (pose, half) = match *self {
            Self::Box { pose, size } => (pose, size / 2.0),
            Self::Sphere { centre, .. } => {
                let share = (centre - capsule.centre()).dot(&motion) / motion.norm_squared().max(f32::MIN_POSITIVE);
                let nearest = capsule.moved(motion * share.clamp(0.0, 1.0));
                return self.is_within(nearest.nearest_on_axis(centre), capsule.radius);
            }
        };
        let local = capsule.within(&pose);
        let reach = half + ((local.end - local.start).abs() / 2.0).add_scalar(local.radius);
        let way = pose.rotation.inverse() * motion;
        let mut shares = 0.0..=1.0_f32;
        for axis in 0..3 {
            // Without motion along an axis these are endless, and so hold for all of the way or for none of it.
            let [one, other] = [-reach[axis], reach[axis]].map(|face| (face - local.centre()[axis]) / way[axis]);
            shares = shares.start().max(one.min(other))..=shares.end().min(one.max(other));
        }
        !shares.is_empty() && self.cubic_metres() > 0.0
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        match *self {
            Self::Box { pose, size } => pose.point(pose.local_point(point).inf(&(size / 2.0)).sup(&(size / -2.0))),
            Self::Sphere { centre, radius } => centre + (point - centre).cap_magnitude(radius),
        }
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
