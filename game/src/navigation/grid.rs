//! The cells and tiles that a gauge's mesh is baked in.

use super::Gauge;
use crate::math::Vec3;
use parry3d::{bounding_volume::Aabb, math::Vector};

/// A tile's place along X and Z.
pub(super) type Key = [i32; 2];

const TILE_CELLS: u16 = 64;
/// A radius is so much of a cell more than what is given up along a wall. A gap of three radii then always keeps a
/// cell, however it lies, and one of under two hardly ever does.
const SPARE: f32 = 0.27;
/// In m. A larger pawn has more cells to its radius.
const LARGEST_CELL: f32 = 0.3;
const LEAST_EROSION: f32 = 2.0;
const MOST_EROSION: f32 = 8.0;
/// Keeps walls at round numbers off the lines between cells, where they would spoil the cells on both sides. In cells.
const SKEW: f32 = 0.371;
/// Higher and lower than any level, in m.
const SKY: f32 = 1e7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// In m.
    pub cell: f32,
    /// The cells that are given up along each wall and edge.
    pub erosion: u16,
}

impl Grid {
    pub fn of(gauge: &Gauge) -> Self {
        let erosion = (gauge.radius / LARGEST_CELL - SPARE).ceil().clamp(LEAST_EROSION, MOST_EROSION);
        Self { cell: gauge.radius / (erosion + SPARE), erosion: erosion as u16 }
    }

    /// The cells round a tile that are baked with it, so that its neighbours agree with it.
    pub fn border(&self) -> u16 {
        self.erosion + 3
    }

    /// A tile's width, in m.
    pub fn side(&self) -> f32 {
        self.cell * f32::from(TILE_CELLS)
    }

    /// How far from an edge the mesh may end, in m.
    pub fn setback(&self) -> f32 {
        self.cell * f32::from(self.erosion + 3)
    }

    /// A tile's lowest corner, at height 0.
    pub fn origin(&self, [x, z]: Key) -> Vec3 {
        let along = |place: i32| place as f32 * self.side() + SKEW * self.cell;
        Vec3::new(along(x), 0.0, along(z))
    }

    /// The tiles that come within `reach` m of a point.
    pub fn keys_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Key> {
        let place = |metres: f32| ((metres - SKEW * self.cell) / self.side()).floor() as i32;
        let [across, along] = [point.x, point.z].map(|middle| place(middle - reach)..=place(middle + reach));
        across.flat_map(move |x| along.clone().map(move |z| [x, z]))
    }

    /// All that is over and under a tile, and `margin` m round it.
    pub fn column(&self, key: Key, margin: f32) -> Aabb {
        let origin = self.origin(key);
        let far = self.side() + margin;
        Aabb::new(
            Vector::new(origin.x - margin, -SKY, origin.z - margin),
            Vector::new(origin.x + far, SKY, origin.z + far),
        )
    }
}
