//! How much of a collider is under a plane, exactly.

use super::{distance::from_parry, geometry::Geometry, solid::Hull, Capsule, Solid};
use crate::math::{Vec3, ZERO};
use parry3d::shape::TypedShape;
use std::{f32::consts::PI, sync::Arc};

/// The sides of the prism that stands in for a round shape.
const SIDES: u32 = 16;

/// The part of a collider that is under a surface.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Submerged {
    /// In m³.
    pub volume: f32,
    /// Of that volume, in the world.
    pub centre: Vec3,
    /// The area that the surface cuts, in m².
    pub waterline: f32,
}

impl Solid {
    /// In the world, if it is a ball or a capsule.
    pub fn capsule(&self) -> Option<Capsule> {
        let Geometry::Capsule((start, end), radius) = self.geometry else { return None };
        Some(Capsule { start: self.pose.point(start), end: self.pose.point(end), radius })
    }

    /// The ball round it, in the world.
    pub fn bounding_ball(&self) -> Capsule {
        let bounds = self.bounds();
        Capsule::ball(self.pose.point(from_parry(bounds.center())), bounds.half_extents().length())
    }

    /// Its volume in m³, and the centre of that in the world.
    pub fn volume(&self) -> (f32, Vec3) {
        let (volume, centre) = *self.volume.get_or_init(|| {
            let filled = self.geometry.shape().mass_properties(1.0);
            (filled.mass(), from_parry(filled.local_com))
        });
        (volume, self.pose.point(centre))
    }

    /// What is under the plane through `point` whose normal is `up`.
    pub fn submerged(&self, point: Vec3, up: Vec3) -> Submerged {
        if let Some(ball) = self.capsule().filter(|shape| shape.start == shape.end) {
            return cap(ball, (point - ball.start).dot(&up), up);
        }
        let hull = self.hull();
        let local_up = self.pose.rotation.inverse_transform_vector(&up);
        // The nearest point of the plane keeps the sums small.
        let middle = from_parry(self.bounds().center());
        let apex = middle + local_up * (self.pose.local_point(point) - middle).dot(&local_up);
        let under = under_plane(&hull.triangles, apex, local_up);
        Submerged {
            volume: (under.volume * hull.correction).max(0.0),
            centre: self.pose.point(under.centre),
            waterline: (under.waterline * hull.correction).max(0.0),
        }
    }

    pub(super) fn hull(&self) -> &Hull {
        self.hull.get_or_init(|| Arc::new(self.build_hull()))
    }

    fn build_hull(&self) -> Hull {
        let (corners, faces) = match self.geometry.shape().as_typed_shape() {
            TypedShape::Cuboid(shape) => shape.to_trimesh(),
            TypedShape::Ball(shape) => shape.to_trimesh(SIDES, SIDES / 2),
            TypedShape::Capsule(shape) => shape.to_trimesh(SIDES, SIDES / 2),
            TypedShape::Cylinder(shape) => shape.to_trimesh(SIDES),
            TypedShape::Cone(shape) => shape.to_trimesh(SIDES),
            TypedShape::TriMesh(shape) => (shape.vertices().to_vec(), shape.indices().to_vec()),
            _ => Default::default(),
        };
        let triangle = |face: &[u32; 3]| face.map(|corner| from_parry(corners[corner as usize]));
        let triangles: Vec<[Vec3; 3]> = faces.iter().map(triangle).collect();
        let enclosed = under_plane(&triangles, from_parry(self.bounds().maxs), Vec3::y()).volume;
        let correction = self.volume().0 / enclosed;
        Hull { triangles, correction: if correction.is_finite() { correction } else { 0.0 } }
    }
}

/// Of a ball whose centre is `depth` below the surface.
fn cap(ball: Capsule, depth: f32, up: Vec3) -> Submerged {
    let radius = ball.radius;
    let height = (depth + radius).clamp(0.0, 2.0 * radius);
    if height == 0.0 {
        return Submerged::default();
    }
    let dry_height = 2.0 * radius - height;
    Submerged {
        volume: PI * height * height * (3.0 * radius - height) / 3.0,
        centre: ball.start - up * (0.75 * dry_height * dry_height / (3.0 * radius - height)),
        waterline: PI * height * dry_height,
    }
}

/// Sums the pyramids from `apex`, which is on the plane, to what each triangle has under it.
fn under_plane(triangles: &[[Vec3; 3]], apex: Vec3, up: Vec3) -> Submerged {
    let mut volume = 0.0;
    let mut moment = ZERO;
    let mut waterline = 0.0;
    for triangle in triangles {
        let (corners, count) = clipped(triangle.map(|corner| corner - apex), up);
        for next in 2..count {
            let [first, second, third] = [corners[0], corners[next - 1], corners[next]];
            let pyramid = first.dot(&second.cross(&third)) / 6.0;
            volume += pyramid;
            moment += (first + second + third) * (pyramid / 4.0);
            waterline -= (second - first).cross(&(third - first)).dot(&up) / 2.0;
        }
    }
    Submerged { volume, centre: if volume == 0.0 { apex } else { apex + moment / volume }, waterline }
}

/// The corners of a triangle's part under the plane through the origin, and how many there are.
fn clipped(triangle: [Vec3; 3], up: Vec3) -> ([Vec3; 4], usize) {
    let mut corners = [ZERO; 4];
    let mut count = 0;
    for (index, from) in triangle.into_iter().enumerate() {
        let to = triangle[(index + 1) % 3];
        let [from_height, to_height] = [from, to].map(|corner| corner.dot(&up));
        let crossing =
            ((from_height < 0.0) != (to_height < 0.0)).then(|| from.lerp(&to, from_height / (from_height - to_height)));
        for corner in (from_height < 0.0).then_some(from).into_iter().chain(crossing) {
            corners[count] = corner;
            count += 1;
        }
    }
    (corners, count)
}
