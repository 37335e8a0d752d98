use super::Airspace;
use crate::{
    collide::Filter,
    engine::*,
    math::{between, direction, is_finite, Vec3, ZERO},
};
use serde::{Deserialize, Serialize};

/// The least `max_step`, in seconds.
pub(super) const SHORTEST_STEP: f32 = 1e-3;
/// For so many seconds a bouncing shot passes through its shooter.
const LEAVING_SECONDS: f32 = 0.5;
/// Water of this density, in kg/m³, adds so much to a shot's `drag`, and also slows it at this rate, per second.
const WATER_DENSITY: f32 = 1000.0;
const WATER_DRAG: f32 = 0.3;
const WATER_DRAG_RATE: f32 = 2.0;

/// How a shot flies and bounces: the fields of the same names in `Projectile`, as a plain value.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, SmartDefault, Visit)]
#[serde(default)]
#[visit(optional)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Flight {
    pub max_speed: f32,
    #[default(1.0)]
    pub gravity_scale: f32,
    pub drag: f32,
    #[default(0.05)]
    pub radius: f32,
    #[default(true)]
    pub sweep: bool,
    pub should_bounce: bool,
    #[default(0.6)]
    pub bounciness: f32,
    #[default(0.2)]
    pub friction: f32,
    pub angle_affects_friction: bool,
    #[default(0.25)]
    pub min_bounce_speed: f32,
    #[default(0.05)]
    pub stop_speed: f32,
    #[default(0.05)]
    pub max_step: f32,
    #[default(4)]
    pub max_iterations: u32,
    #[default(1)]
    pub bounce_iterations: u32,
    pub plane_normal: Vec3,
}

impl Flight {
    /// The same with every number brought into its range, as settings may come from anywhere.
    #[must_use]
    pub fn sane(self) -> Self {
        Self {
            max_speed: between(self.max_speed, 0.0, 1e6),
            gravity_scale: between(self.gravity_scale, -1e3, 1e3),
            drag: between(self.drag, 0.0, 1e3),
            radius: between(self.radius, 0.0, 100.0),
            bounciness: between(self.bounciness, 0.0, 1.0),
            friction: between(self.friction, 0.0, 1.0),
            min_bounce_speed: between(self.min_bounce_speed, 0.0, 1e6),
            stop_speed: between(self.stop_speed, 0.0, 1e6),
            max_step: between(self.max_step, SHORTEST_STEP, 1.0),
            max_iterations: self.max_iterations.clamp(1, 1000),
            bounce_iterations: self.bounce_iterations.min(1000),
            plane_normal: if is_finite(self.plane_normal) { direction(self.plane_normal) } else { ZERO },
            ..self
        }
    }

    /// What a shot of so many seconds' `age` passes through: its own `node`, if it has one, and its `shooter`.
    /// One that bounces can come back and hit the shooter after half a second.
    #[inline]
    pub fn filter(&self, node: Handle<Node>, shooter: Handle<Node>, age: f32) -> Filter {
        let has_left = self.should_bounce && age > LEAVING_SECONDS;
        Filter::ignoring(node).and_ignoring(if has_left { Handle::NONE } else { shooter })
    }

    pub(super) fn in_plane(&self, vector: Vec3) -> Vec3 {
        vector - self.plane_normal * vector.dot(&self.plane_normal)
    }

    pub(super) fn capped(&self, velocity: Vec3) -> Vec3 {
        if self.max_speed > 0.0 {
            velocity.cap_magnitude(self.max_speed)
        } else {
            velocity
        }
    }

    /// The acceleration at the midpoint of a step of `seconds`.
    pub(super) fn acceleration(
        &self,
        airspace: &Airspace,
        position: Vec3,
        velocity: Vec3,
        push: Vec3,
        seconds: f32,
    ) -> Vec3 {
        let middle = position + velocity * (seconds / 2.0);
        let steady = airspace.gravity_at(middle) * self.gravity_scale + push;
        let water = airspace.environment.waters.at(middle);
        if self.drag == 0.0 && water.is_none() {
            return self.in_plane(steady);
        }
        let flow = water.map_or_else(|| airspace.environment.air.at(middle), |water| water.current);
        let thickness = water.map_or(0.0, |water| water.density / WATER_DENSITY);
        let at = |velocity: Vec3| {
            let through = velocity - flow;
            let rate = (self.drag + WATER_DRAG * thickness) * through.norm() + WATER_DRAG_RATE * thickness;
            // However strong, drag can only stop it within the step, never throw it back.
            self.in_plane(steady - through * rate.min(1.0 / seconds))
        };
        at(velocity + at(velocity) * (seconds / 2.0))
    }
}
