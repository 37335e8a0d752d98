//! How far a line segment is from one convex piece of a collider, and in which direction.

use crate::math::{direction, Vec3, UP, ZERO};
use parry3d::{
    math::Vector,
    query::{details::closest_points_segment_segment_with_locations_nD, PointQueryWithLocation},
    shape::{Shape, Triangle, TrianglePointLocation},
};

/// A shorter vector has no direction.
const NO_LENGTH: f32 = 1e-9;
/// Nearer than this, in m, rounding hides which side of a surface a point is on.
const TOUCHING: f32 = 1e-5;
/// Distances that differ by less, in m, are the same, so the first stays the nearest.
const AS_NEAR: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Separation {
    /// Negative when the segment is inside.
    pub distance: f32,
    /// Out of the piece, towards the segment.
    pub normal: Vec3,
    /// On the piece.
    pub point: Vec3,
    /// False where `point` may be on an edge or a corner.
    pub is_on_face: bool,
}

pub(crate) fn to_parry(vector: Vec3) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub(crate) fn from_parry(vector: Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

fn apart(outside: Vec3, point: Vec3, fallback: Vec3) -> Separation {
    let distance = (outside - point).norm();
    let normal = if distance > NO_LENGTH { (outside - point) / distance } else { fallback };
    Separation { distance, normal, point, is_on_face: false }
}

/// To a box about the origin.
pub(super) fn to_box(half: Vec3, start: Vec3, end: Vec3) -> Separation {
    let clamp = |point: Vec3| point.zip_map(&half, |at, half| at.max(-half).min(half));
    let along = end - start;
    // The squared distance is convex, and its slope is linear between the face planes.
    let slope = |share: f32| {
        let point = start + along * share;
        (point - clamp(point)).dot(&along)
    };
    let mut share = 0.0;
    if along != ZERO && slope(0.0) < 0.0 {
        let mut low = (0.0, slope(0.0));
        let mut high = (1.0, slope(1.0));
        share = 1.0;
        if high.1 > 0.0 {
            for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
                let crossing = (side * half[axis] - start[axis]) / along[axis];
                if crossing > low.0 && crossing < high.0 {
                    let here = (crossing, slope(crossing));
                    *(if here.1 < 0.0 { &mut low } else { &mut high }) = here;
                }
            }
            share = low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1);
        }
    }
    let nearest = start + along * share;
    let outside = apart(nearest, clamp(nearest), UP);
    if outside.distance > TOUCHING {
        return Separation { is_on_face: outside.normal.amax() > 0.999_999, ..outside };
    }
    let faces = [Vec3::y(), Vec3::x(), Vec3::z()];
    let edges = faces.map(|face| direction(face.cross(&along)));
    let axes = faces.into_iter().chain(edges).filter(|axis| *axis != ZERO);
    let exits = axes.flat_map(|axis| [axis, -axis]).map(|normal| {
        let reach = half.dot(&normal.abs());
        let distance = start.dot(&normal).min(end.dot(&normal)) - reach;
        Separation {
            distance,
            normal,
            point: clamp(nearest + normal * (reach - nearest.dot(&normal))),
            is_on_face: true,
        }
    });
    exits.reduce(|best, exit| if exit.distance > best.distance { exit } else { best }).unwrap_or(outside)
}

fn closest_between(first: (Vec3, Vec3), second: (Vec3, Vec3)) -> (Vec3, Vec3) {
    let (on_first, on_second) = closest_points_segment_segment_with_locations_nD(
        (&to_parry(first.0), &to_parry(first.1)),
        (&to_parry(second.0), &to_parry(second.1)),
    );
    (
        first.0 + (first.1 - first.0) * on_first.barycentric_coordinates()[1],
        second.0 + (second.1 - second.0) * on_second.barycentric_coordinates()[1],
    )
}

/// To a capsule, or to a ball when the ends of its `axis` are one point.
pub(super) fn to_capsule(axis: (Vec3, Vec3), radius: f32, start: Vec3, end: Vec3) -> Separation {
    let (nearest, on_axis) = closest_between((start, end), axis);
    let sideways = (end - start).cross(&Vec3::z()).try_normalize(NO_LENGTH).unwrap_or(UP);
    let core = apart(nearest, on_axis, sideways);
    Separation {
        distance: core.distance - radius,
        normal: core.normal,
        point: on_axis + core.normal * radius,
        is_on_face: true,
    }
}

/// To either side of a triangle whose front faces `front`.
pub(super) fn to_triangle(triangle: &Triangle, front: Vec3, start: Vec3, end: Vec3) -> Separation {
    let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(from_parry);
    let height = |point: Vec3| (point - a).dot(&front);
    // Over the face the plane gives the answer, which stays exact on a triangle of any size.
    let from_point = |point: Vec3| match triangle.project_local_point_and_get_location(to_parry(point), false) {
        (_, TrianglePointLocation::OnFace(..) | TrianglePointLocation::OnSolid) => {
            let normal = if height(point) < -TOUCHING { -front } else { front };
            Separation { distance: height(point).abs(), normal, point: point - front * height(point), is_on_face: true }
        }
        (projection, _) => {
            let mut edge = apart(point, from_parry(projection.point), front);
            if edge.distance < 2.0 * TOUCHING {
                edge.normal = front;
            }
            edge
        }
    };
    if start == end {
        return from_point(start);
    }
    let (near, far) = if height(start).abs() <= height(end).abs() { (start, end) } else { (end, start) };
    let crosses_plane = height(near) * height(far) < 0.0;
    if crosses_plane {
        let crossing = near + (far - near) * (height(near) / (height(near) - height(far)));
        if from_point(crossing).is_on_face {
            let normal = front * height(far).signum();
            return Separation { distance: -height(near).abs(), normal, point: crossing, is_on_face: true };
        }
    }
    let from_near = from_point(near);
    if from_near.is_on_face && !crosses_plane {
        return from_near;
    }
    let from_edges = [(a, b), (b, c), (c, a)].map(|edge| {
        let (nearest, on_edge) = closest_between((start, end), edge);
        apart(nearest, on_edge, front)
    });
    let others = from_edges.into_iter().chain([from_point(far)]);
    others.fold(from_near, |best, other| if other.distance < best.distance - AS_NEAR { other } else { best })
}

/// To any convex shape, by halving the segment towards its nearest point.
pub(super) fn to_convex(shape: &dyn Shape, start: Vec3, end: Vec3) -> Separation {
    let from_point = |share: f32| {
        let point = start + (end - start) * share;
        let projection = shape.project_local_point(to_parry(point), false);
        let found = apart(point, from_parry(projection.point), UP);
        let sign = if projection.is_inside && found.distance > NO_LENGTH { -1.0 } else { 1.0 };
        Separation { distance: found.distance * sign, normal: found.normal * sign, ..found }
    };
    let is_nearing = |found: &Separation| found.normal.dot(&(end - start)) < 0.0;
    let mut found = from_point(0.0);
    let mut low = 0.0;
    let mut high = 1.0;
    if is_nearing(&found) {
        for _ in 0..20 {
            let middle = (low + high) / 2.0;
            found = from_point(middle);
            *(if is_nearing(&found) { &mut low } else { &mut high }) = middle;
        }
    }
    found
}
