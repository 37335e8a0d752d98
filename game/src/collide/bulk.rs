use crate::{
    engine::*,
    math::{Vec3, UP},
};

/// What others must know of a swept pawn, to push it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bulk {
    /// Its mass.
    pub kilograms: f32,
    /// In the world, in m/s.
    pub velocity: Vec3,
    /// The way that it stands.
    pub up: Vec3,
    /// How many times gravity it falls with.
    pub gravity_scale: f32,
    /// The dynamic body that it stands on, if any.
    pub rides: Handle<Node>,
}

impl Bulk {
    /// Upright and weightless.
    pub fn new(kilograms: f32, velocity: Vec3) -> Self {
        Self { kilograms, velocity, up: UP, gravity_scale: 0.0, rides: Handle::NONE }
    }
}
