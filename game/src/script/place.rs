//! What a script may read of the place that it is in, and add to it.

use super::Tick;
use crate::{engine::*, environment::Environment, math::Vec3};

impl Tick<'_> {
    /// The winds, gravity zones, water and ladders of this tick.
    pub fn environment(&self) -> &Environment {
        &self.shared.environment
    }

    /// The same, to add to. It is empty again at the start of each tick, so add to it in `Phase::Controllers`.
    pub fn environment_mut(&mut self) -> &mut Environment {
        &mut self.shared.environment
    }

    /// Has water leave a dynamic body alone in this tick, as this script floats it.
    pub fn float_by_script(&mut self, body: Handle<Node>) {
        self.shared.hulled.push(body);
    }

    /// The gravity at a point, in m/s²: a zone's, or else the scene's.
    pub fn gravity_at(&self, point: Vec3) -> Vec3 {
        self.shared.environment.gravity.at(point, self.gravity())
    }
}
