use super::Volume;
use crate::math::{Pose, Vec3, UP};

/// Water that ends less than this below more of it, in m, is one with that.
const SEAM: f32 = 0.01;

/// A box of water. Its top is the surface.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    pose: Pose,
    size: Vec3,
    current: Vec3,
    density: f32,
}

impl Pool {
    /// With the full extents `size` about `pose`. `current` is in the world, in m/s, and `density` in kg/m³.
    pub fn new(pose: Pose, size: Vec3, current: Vec3, density: f32) -> Self {
        Self { pose, size, current, density }
    }

    /// Its box.
    pub fn volume(&self) -> Volume {
        Volume::Box { pose: self.pose, size: self.size }
    }

    fn wet(&self, point: Vec3) -> Wet {
        let depth = self.size.y / 2.0 - self.pose.local_point(point).y;
        Wet { depth, up: self.pose.rotation * UP, current: self.current, density: self.density }
    }
}

/// The water at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wet {
    /// How far below the surface the point is, in m. Above it this is negative.
    pub depth: f32,
    /// The normal of the surface.
    pub up: Vec3,
    /// In m/s.
    pub current: Vec3,
    /// In kg/m³.
    pub density: f32,
}

/// All the water of a scene. Pools that overlap or touch are one, with the highest surface.
#[derive(Clone, Debug, Default)]
pub struct Waters(pub(super) Vec<Pool>);

impl Waters {
    /// Adds a pool.
    pub fn add(&mut self, pool: Pool) {
        self.0.push(pool);
    }

    /// Whether all is dry.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The water that `point` is in, if any.
    #[inline]
    pub fn at(&self, point: Vec3) -> Option<Wet> {
        self.near(point, 0.0)
    }

    /// The same for a point that may be up to `reach` m outside it.
    #[inline]
    pub fn near(&self, point: Vec3, reach: f32) -> Option<Wet> {
        let mut wet = self.deepest(point, reach)?;
        for _ in 1..self.0.len() {
            let risen = wet.depth + SEAM;
            let Some(above) = self.deepest(point + wet.up * risen, 0.0) else { break };
            wet.depth = risen + above.depth;
        }
        Some(wet)
    }

    #[inline]
    fn deepest(&self, point: Vec3, reach: f32) -> Option<Wet> {
        let pools = self.0.iter().filter(|pool| pool.volume().is_within(point, reach));
        pools.map(|pool| pool.wet(point)).max_by(|first, second| first.depth.total_cmp(&second.depth))
    }
}
