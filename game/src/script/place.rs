//! What a script may read of the place that it is in, and add to it.

use super::Tick;
use crate::{environment::Environment, math::Vec3};

impl Tick<'_> {
    /// The winds, gravity zones, water and ladders of this tick.
    pub fn environment(&self) -> &Environment {
        &self.shared.environment
    }

    /// The same, to add to. It is empty again at the start of each tick, so add to it in `Phase::Controllers`.
    pub fn environment_mut(&mut self) -> &mut Environment {
        &mut self.shared.environment
    }

    /// The gravity at a point, in m/s²: a zone's, or else the scene's.
    pub fn gravity_at(&self, point: Vec3) -> Vec3 {
        self.shared.environment.gravity.at(point, self.gravity())
    }
}
