//! A collider as path finding sees it: triangles in the world.

use super::{distance::from_parry, geometry::Geometry, span::world_bounds, Solid};
use crate::math::{Pose, Vec3};
use parry3d::bounding_volume::Aabb;
use std::hash::{Hash, Hasher};

impl Solid {
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether it is filled, as all but a mesh of triangles is.
    pub fn is_filled(&self) -> bool {
        !matches!(self.geometry, Geometry::Triangles(_))
    }

    /// Calls `found` with each triangle that may reach into `bounds`.
    pub fn triangles_in(&self, bounds: &Aabb, mut found: impl FnMut([Vec3; 3])) {
        let mut report = |corners: [Vec3; 3]| found(corners.map(|corner| self.pose.point(corner)));
        let Geometry::Triangles(mesh) = &self.geometry else {
            return self.hull().triangles.iter().copied().for_each(report);
        };
        let Some(shared) = world_bounds(&self.bounds(), &self.pose).intersection(bounds) else { return };
        for index in mesh.bvh().intersect_aabb(&world_bounds(&shared, &self.pose.inverse())) {
            report(mesh.triangle(index).vertices().map(from_parry));
        }
    }

    /// Hashes its shape, the same in any index of the same scene.
    pub fn hash_shape(&self, hasher: &mut impl Hasher) {
        let bounds = self.bounds();
        (std::mem::discriminant(&self.shape), self.source).hash(hasher);
        [bounds.mins, bounds.maxs].map(|corner| corner.to_array().map(f32::to_bits)).hash(hasher);
    }
}
