use super::Mass;
use crate::{
    engine::*,
    math::{Pose, Vec3, ZERO},
    nodes,
    script::Tick,
};

/// A dynamic body at one moment, as a pure step is told of it. Physics keeps this state, and moves it on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyMotion {
    /// In the world.
    pub pose: Pose,
    /// Of its centre of mass, in m/s.
    pub velocity: Vec3,
    /// About the world's axes, in radians a second.
    pub spin: Vec3,
    /// What it weighs.
    pub mass: Mass,
    /// How many times gravity it falls with.
    pub gravity_scale: f32,
}

impl BodyMotion {
    /// At rest at `pose`.
    pub fn new(pose: Pose, mass: Mass) -> Self {
        Self { pose, velocity: ZERO, spin: ZERO, mass, gravity_scale: 1.0 }
    }

    /// That of the script's node, if it is a dynamic body.
    pub fn of(tick: &Tick, mass: Mass) -> Option<Self> {
        Self::of_node(tick.graph(), tick.node, mass)
    }

    /// That of any dynamic body.
    pub fn of_node(graph: &Graph, node: Handle<Node>, mass: Mass) -> Option<Self> {
        let body = nodes::dynamic_body(graph, node)?;
        Some(Self {
            pose: nodes::pose(graph, node),
            velocity: body.lin_vel(),
            spin: body.ang_vel(),
            mass,
            gravity_scale: body.gravity_scale(),
        })
    }

    /// Its centre of mass, in the world.
    pub fn centre(&self) -> Vec3 {
        self.pose.point(self.mass.centre)
    }

    /// The velocity of the point of it that is at `point`.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&(point - self.centre()))
    }

    /// The impulse, in N·s, that takes 1 m/s off the speed at which it meets something of `kilograms` at `point`,
    /// along the unit vector `way`.
    pub fn reduced_mass(&self, point: Vec3, way: Vec3, kilograms: f32) -> f32 {
        let lever = self.pose.rotation.inverse_transform_vector(&(point - self.centre()).cross(&way));
        let by_turning = lever.dot(&(self.mass.inertia.try_inverse().unwrap_or_default() * lever));
        1.0 / (1.0 / self.mass.kilograms + by_turning + 1.0 / kilograms)
    }
}
