//! How a collider moves over one tick.

use super::distance::{from_parry, to_parry};
use crate::math::{Pose, Quat, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// A collider that goes so much further in a tick than its speed explains, in m or radians, was teleported.
const LEAST_JUMP: f32 = 2.0;
const LEAST_JUMP_TURN: f32 = 1.0;
/// So that rounding leaves nothing outside its bounds, in m.
const BOUNDS_SLACK: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub from: Pose,
    pub to: Pose,
}

/// The velocity of a collider's origin, and its spin in radians a second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Span {
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }

    pub fn is_still(&self) -> bool {
        self.from == self.to
    }

    pub fn at(&self, share: f32) -> Pose {
        if share <= 0.0 {
            self.from
        } else if share >= 1.0 {
            self.to
        } else if self.from.rotation == self.to.rotation {
            Pose { position: self.from.position.lerp(&self.to.position, share), ..self.to }
        } else {
            let rotation = Quat::from_scaled_axis(self.turn() * share) * self.from.rotation;
            Pose { position: self.from.position.lerp(&self.to.position, share), rotation }
        }
    }

    /// The part between two shares of the tick.
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self { from: self.at(from), to: self.at(to) }
    }

    pub fn shift(&self) -> Vec3 {
        self.to.position - self.from.position
    }

    /// The axis that it turns about, as long as the angle in radians.
    pub fn turn(&self) -> Vec3 {
        if self.from.rotation == self.to.rotation {
            return Vec3::zeros();
        }
        (self.to.rotation * self.from.rotation.inverse()).scaled_axis()
    }

    /// How far it takes what is fixed to it at `point`.
    pub fn carry(&self, point: Vec3) -> Vec3 {
        if self.from.rotation == self.to.rotation {
            return self.shift();
        }
        let arm = point - self.from.position;
        self.shift() + (self.to.rotation * self.from.rotation.inverse_transform_vector(&arm) - arm)
    }

    pub(super) fn twist(&self, seconds: f32) -> Twist {
        Twist { linear: self.shift() / seconds, angular: self.turn() / seconds }
    }

    /// Whether this is a teleport, for something that was known to move by `twist`.
    pub(super) fn is_jump(&self, twist: Twist, seconds: f32) -> bool {
        self.shift().norm() > LEAST_JUMP + 2.0 * twist.linear.norm() * seconds
            || self.turn().norm() > LEAST_JUMP_TURN + 2.0 * twist.angular.norm() * seconds
    }

    /// The box around all that a collider with these `local` bounds passes through.
    pub(crate) fn bounds(&self, local: &Aabb) -> Aabb {
        let ends = world_bounds(local, &self.from).merged(&world_bounds(local, &self.to));
        let reach = local.mins.abs().max(local.maxs.abs()).length();
        ends.loosened(reach * self.turn().norm_squared() / 8.0)
    }
}

pub(super) fn world_bounds(local: &Aabb, pose: &Pose) -> Aabb {
    let half = pose.rotation.to_rotation_matrix().matrix().abs() * from_parry(local.half_extents());
    Aabb::from_half_extents(to_parry(pose.point(from_parry(local.center()))), to_parry(half.add_scalar(BOUNDS_SLACK)))
}
