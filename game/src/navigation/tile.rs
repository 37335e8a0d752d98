//! A square of the mesh: convex polygons of ground on which a pawn's middle may be.

use super::grid::Key;
use crate::{
    environment::Link,
    math::{horizontal, Vec3},
};
use fyrox::core::arrayvec::ArrayVec;

pub(super) const MOST_CORNERS: usize = 6;
/// The step to the next tile across each side: low X, high Z, high X and low Z.
pub(super) const SIDES: [Key; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// What is beyond an edge.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Beyond {
    Nothing,
    Polygon(u16),
    /// The tile across this side.
    Side(u8),
}

#[derive(Debug)]
pub(super) struct Polygon {
    pub corners: ArrayVec<Vec3, MOST_CORNERS>,
    /// For the edge from each corner to the next.
    pub beyond: ArrayVec<Beyond, MOST_CORNERS>,
    /// Triangles that follow the ground, which may rise or dip between the corners.
    pub surface: Vec<[Vec3; 3]>,
    /// Each with the point of the polygon that it is reached from.
    pub links: Vec<(Vec3, Link)>,
}

#[derive(Debug, Default)]
pub(super) struct Tile {
    pub polygons: Vec<Polygon>,
    /// The polygon and edge of all that lies along each side.
    pub seams: [Vec<(u16, u8)>; 4],
}

impl Tile {
    pub fn new(polygons: Vec<Polygon>) -> Self {
        let mut seams: [Vec<(u16, u8)>; 4] = Default::default();
        for (index, polygon) in polygons.iter().enumerate() {
            for (edge, beyond) in polygon.beyond.iter().enumerate() {
                if let Beyond::Side(side) = *beyond {
                    seams[usize::from(side)].push((index as u16, edge as u8));
                }
            }
        }
        Self { polygons, seams }
    }
}

impl Polygon {
    pub fn edge(&self, index: usize) -> [Vec3; 2] {
        [self.corners[index], self.corners[(index + 1) % self.corners.len()]]
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> + '_ {
        (0..self.corners.len()).map(|index| self.edge(index))
    }

    pub fn middle(&self) -> Vec3 {
        self.on_ground(self.corners.iter().sum::<Vec3>() / self.corners.len() as f32)
    }

    /// Its point that is nearest to `point`, seen from above, at any height.
    pub fn nearest_from_above(&self, point: Vec3) -> Vec3 {
        if self.edges().all(|[from, to]| side(from, to, point) >= 0.0) {
            return point;
        }
        let candidates = self.edges().map(|edge| nearest_on(edge, point));
        candidates.min_by(|&one, &other| apart(one, point).total_cmp(&apart(other, point))).unwrap_or(point)
    }

    /// The same, on the ground.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.on_ground(self.nearest_from_above(point))
    }

    /// A point in it or at its edge, moved up or down to the ground.
    pub fn on_ground(&self, point: Vec3) -> Vec3 {
        let rated = self.surface.iter().filter_map(|&[a, b, c]| {
            let shares = Vec3::new(side(b, c, point), side(c, a, point), side(a, b, point)) / side(a, b, c);
            let within = shares.sup(&Vec3::zeros());
            let height = within.dot(&Vec3::new(a.y, b.y, c.y)) / within.sum();
            height.is_finite().then_some((shares.min(), height))
        });
        let best = rated.max_by(|one, other| one.0.total_cmp(&other.0));
        Vec3::new(point.x, best.map_or(self.corners[0].y, |(_, height)| height), point.z)
    }
}

/// Above 0 if `point` is on the side of a line that a polygon is on of its edges. It grows with the distance.
pub(super) fn side(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z)
}

/// Seen from above, in m.
pub(super) fn apart(one: Vec3, other: Vec3) -> f32 {
    horizontal(one - other).norm()
}

/// Seen from above.
pub(super) fn nearest_on([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let along = horizontal(to - from);
    from.lerp(&to, ((point - from).dot(&along) / along.norm_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
}
