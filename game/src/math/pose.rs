use super::{direction, is_finite, Angles, Quat, Vec3, FORWARD, ZERO};
use fyrox::core::{
    algebra::{Isometry3, Matrix4, Rotation3},
    visitor::{prelude::*, VisitorFlags},
};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// Rotations with a smaller sine between them have no one way from one to the other.
const SAME_AXIS: f32 = 1e-6;

/// Where something is and how it is turned.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// From facing +Z.
    pub rotation: Quat,
}

impl Pose {
    /// At `position`, turned by `angles`.
    pub fn new(position: impl Into<Vec3>, angles: Angles) -> Self {
        Self { position: position.into(), rotation: angles.rotation() }
    }

    /// The pose in a transform, without its scale. A mirrored one keeps its forward and up.
    pub fn of_matrix(matrix: &Matrix4<f32>) -> Self {
        let column = |index: usize| matrix.column(index).xyz();
        let forward = direction(column(2));
        let left = direction(column(1).cross(&forward));
        let rotation = if left == ZERO {
            Quat::identity()
        } else {
            let basis = Rotation3::from_basis_unchecked(&[left, forward.cross(&left), forward]);
            Quat::new_normalize(Quat::from_rotation_matrix(&basis).into_inner())
        };
        Self { position: column(3), rotation }
    }

    /// The way it faces.
    pub fn forward(&self) -> Vec3 {
        self.rotation * FORWARD
    }

    /// Its rotation in degrees.
    pub fn angles(&self) -> Angles {
        Angles::of(self.rotation)
    }

    /// The world position of a point given in this frame.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// A world position in this frame.
    pub fn local_point(&self, world: Vec3) -> Vec3 {
        self.rotation.inverse_transform_vector(&(world - self.position))
    }

    /// The pose that undoes this one.
    pub fn inverse(&self) -> Self {
        Self { position: self.local_point(ZERO), rotation: self.rotation.inverse() }
    }

    /// Part of the way to `other`.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let turned = self.rotation.try_slerp(&other.rotation, share, SAME_AXIS);
        Self {
            position: self.position + (other.position - self.position) * share,
            rotation: turned.unwrap_or(other.rotation),
        }
    }

    pub(crate) fn isometry(&self) -> Isometry3<f32> {
        Isometry3::from_parts(self.position.into(), self.rotation)
    }

    /// Whether no part of it is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        is_finite(self.position) && self.rotation.coords.iter().all(|part| part.is_finite())
    }
}

impl Visit for Pose {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.position.visit("Position", &mut region)?;
        self.rotation.visit("Rotation", &mut region)?;
        // The engine normalises a rotation as it reads it, and a snapshot must give back the same bits.
        if region.is_reading() || region.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING) {
            let _ = self.rotation.as_mut_unchecked().coords.visit("ExactRotation", &mut region);
        }
        Ok(())
    }
}

impl From<[f32; 3]> for Pose {
    fn from(position: [f32; 3]) -> Self {
        Vec3::from(position).into()
    }
}

impl From<Vec3> for Pose {
    fn from(position: Vec3) -> Self {
        Self { position, rotation: Quat::identity() }
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { position: self.point(inner.position), rotation: self.rotation * inner.rotation }
    }
}
