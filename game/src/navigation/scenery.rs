//! What one tile is baked from.

use super::{
    grid::{Grid, Key},
    survey::Survey,
    Gauge, Locomotion,
};
use crate::{
    collide::{from_parry, to_parry, Filter, Nature, Solid, Solids},
    environment::{Link, Volume},
    math::{Pose, Vec3},
};
use fyrox::fxhash::FxHasher;
use parry3d::{bounding_volume::Aabb, math::Vector};
use std::hash::{Hash, Hasher};

/// A level as it stands.
#[derive(Clone, Copy)]
pub(super) struct Scenery<'a> {
    pub solids: &'a Solids,
    pub survey: &'a Survey,
    /// Changes with either of them.
    pub version: u32,
}

/// The part of it that bears on a tile.
pub(super) struct Plot<'a> {
    pub gauge: &'a Gauge,
    pub grid: Grid,
    pub key: Key,
    pub index: &'a Solids,
    pub solids: Vec<&'a Solid>,
    pub links: Vec<Link>,
    /// The pose and full extents of each.
    pub hazards: Vec<(Pose, Vec3)>,
    /// Changes when the tile would.
    pub fingerprint: u64,
}

/// A triangle, or a part of one, from the tile's origin.
pub(super) struct Facet {
    pub corners: [Vec3; 3],
    /// The upward part of its unit normal, whichever side is up.
    pub flatness: f32,
}

impl<'a> Plot<'a> {
    pub fn new(scenery: Scenery<'a>, gauge: &'a Gauge, key: Key) -> Self {
        let grid = Grid::of(gauge);
        // A drop lands beyond the border.
        let column = grid.column(key, grid.setback() + 3.0 * gauge.radius);
        let is_near = |point: Vec3, reach: f32| {
            (to_parry(point).clamp(column.mins, column.maxs) - to_parry(point)).length() <= reach
        };
        let near = scenery.solids.near(column, gauge.filter());
        let mut solids: Vec<(&Solid, Pose)> =
            near.filter_map(|solid| Some((solid, scenery.survey.pose_of(solid, gauge)?))).collect();
        solids.sort_by_key(|(solid, _)| solid.collider.index());
        let ways = &scenery.survey.ways;
        let links =
            ways.links.iter().filter(|link| gauge.locomotion == Locomotion::Walks && is_near(link.from, link.girth));
        let links: Vec<Link> = links.copied().collect();
        let hazards = ways.hazards.iter().map(|&volume| block_of(volume));
        let hazards: Vec<(Pose, Vec3)> =
            hazards.filter(|(pose, size)| is_near(pose.position, size.norm() / 2.0)).collect();

        let mut hasher = FxHasher::default();
        for (solid, pose) in &solids {
            solid.hash_shape(&mut hasher);
            hash_pose(pose, &mut hasher);
        }
        for link in &links {
            (link.by, bits(link.from), bits(link.to), link.girth.to_bits()).hash(&mut hasher);
        }
        for (pose, size) in &hazards {
            hash_pose(pose, &mut hasher);
            bits(*size).hash(&mut hasher);
        }
        let solids = solids.into_iter().map(|(solid, _)| solid).collect();
        Self { gauge, grid, key, index: scenery.solids, solids, links, hazards, fingerprint: hasher.finish() }
    }

    /// Leaves out what comes and goes.
    pub fn filter(&self) -> Filter {
        self.gauge.filter().without(Nature::Swept).without(Nature::Loose)
    }

    /// Cut to the tile and its border, so that a wall far above or below them costs no precision.
    pub fn facets(&self) -> Vec<Facet> {
        let origin = self.grid.origin(self.key);
        let column = self.grid.column(self.key, self.grid.cell * f32::from(self.grid.border()));
        let local = Aabb::new(column.mins - to_parry(origin), column.maxs - to_parry(origin));
        let mut facets: Vec<Facet> = Vec::new();
        let mut outline: Vec<Vector> = Vec::new();
        let mut workspace: Vec<Vector> = Vec::new();
        for solid in &self.solids {
            solid.triangles_in(&column, |[a, b, c]| {
                let Some(normal) = (b - a).cross(&(c - a)).try_normalize(0.0) else { return };
                outline.clear();
                outline.extend([a, b, c].map(|corner| to_parry(corner - origin)));
                local.clip_polygon_with_workspace(&mut outline, &mut workspace);
                facets.extend((2..outline.len()).map(|next| Facet {
                    corners: [outline[0], outline[next - 1], outline[next]].map(from_parry),
                    flatness: normal.y.abs(),
                }));
            });
        }
        facets
    }
}

fn block_of(volume: Volume) -> (Pose, Vec3) {
    match volume {
        Volume::Box { pose, size } => (pose, size),
        Volume::Sphere { centre, radius } => (centre.into(), Vec3::repeat(2.0 * radius)),
    }
}

fn bits(vector: Vec3) -> [u32; 3] {
    <[f32; 3]>::from(vector).map(f32::to_bits)
}

fn hash_pose(pose: &Pose, hasher: &mut FxHasher) {
    (bits(pose.position), bits(pose.rotation.imag()), pose.rotation.w.to_bits()).hash(hasher);
}
