use super::Mass;
use crate::{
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
        let body = nodes::dynamic_body(tick.graph(), tick.node)?;
        Some(Self {
            pose: tick.pose(),
            velocity: body.lin_vel(),
            spin: body.ang_vel(),
            mass,
            gravity_scale: body.gravity_scale(),
        })
    }
}
