use crate::{
    collide::{Capsule, Filter, Solids, Sweep},
    math::Vec3,
    motion::{Surroundings, Up},
};

/// A surface this near, in m, is being touched.
pub const TOUCH: f32 = 0.004;
/// A slope of exactly the steepest is stood on, whatever the rounding. In degrees.
const SLOPE_SLACK: f32 = 0.05;

/// An upright capsule among solids, for a way of moving of your own. It works out moves and keeps none of them.
/// A position is that of its feet.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Walker<'a> {
    /// What is in its way.
    pub solids: &'a Solids,
    /// What it passes through.
    pub filter: Filter,
    /// With its feet at the origin.
    pub shape: Capsule,
    /// The way that it stands.
    pub up: Up,
    /// The highest step that it walks up, in m.
    pub step_height: f32,
    /// The cosine of the steepest slope.
    pub(super) least_up: f32,
}

impl<'a> Walker<'a> {
    /// `shape` has its foot at the origin and stands along `up`. `max_slope` is in degrees.
    pub fn new(shape: Capsule, up: Up, step_height: f32, max_slope: f32, around: &Surroundings<'a>) -> Self {
        let least_up = (max_slope + SLOPE_SLACK).to_radians().cos();
        Self { solids: around.solids, filter: around.filter, shape, up, step_height, least_up }
    }

    /// The same walker, passing through other things.
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The first thing in the way of a straight move.
    pub fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Sweep> {
        self.solids.sweep(self.shape.moved(feet), motion, self.filter)
    }

    /// The share of a straight move that is free, from 0 to 1.
    pub fn free_share(&self, feet: Vec3, motion: Vec3) -> f32 {
        self.sweep(feet, motion).map_or(1.0, |hit| hit.share)
    }

    /// Whether it can stand on a surface with this normal.
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        self.up.height(normal) >= self.least_up
    }
}
