//! Keeping turning bodies from jumping.
//!
//! After each step the engine reads a body's rotation back by a search that fails at scattered angles
//! above 100°, and then feeds the wrong one to physics. So the rotation is checked against the body's spin.

use super::pawn_at;
use crate::{
    engine::*,
    math::{Pose, Quat, Vec3, ZERO},
    nodes,
};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// Radians a second that contacts may turn a dynamic body by without giving it any spin.
const CONTACT_SLACK: f32 = 0.06;
const ROUNDING: f32 = 5e-5;

/// Watches pawns and the kinematic bodies that they may ride.
#[derive(Default)]
pub(crate) struct SpinGuard {
    known: fyrox::fxhash::FxHashSet<Handle<Node>>,
    bodies: Vec<Watched>,
}

struct Watched {
    node: Handle<Node>,
    /// Its rotation and spin before the step, if the search may fail on it.
    before: Option<(Quat, Vec3)>,
}

impl SpinGuard {
    pub fn notice(&mut self, graph: &Graph, node: Handle<Node>) {
        let is_watched = graph.try_get_of_type::<RigidBody>(node).is_ok_and(|body| match body.body_type() {
            RigidBodyType::Static => false,
            RigidBodyType::Dynamic => pawn_at(graph, node).is_some(),
            _ => true,
        });
        if is_watched && self.known.insert(node) {
            self.bodies.push(Watched { node, before: None });
        }
    }

    pub fn before_physics(&mut self, graph: &Graph) {
        self.bodies.retain_mut(|Watched { node, before }| {
            let Ok(body) = graph.try_get_of_type::<RigidBody>(*node) else { return !self.known.remove(node) };
            let rotation = nodes::pose(graph, *node).rotation;
            let is_at_risk =
                ![rotation, **body.local_transform().rotation()].into_iter().all(nodes::is_safe_for_physics);
            // Another script may move a position-based body, and only a pawn's is known to be set by now.
            let is_known = body.body_type() != RigidBodyType::KinematicPositionBased || pawn_at(graph, *node).is_some();
            *before = (is_at_risk && is_known).then_some((rotation, body.ang_vel()));
            true
        });
    }

    pub fn after_physics(&self, graph: &mut Graph, dt: f32) {
        for (node, (rotation, spin)) in self.bodies.iter().filter_map(|body| Some((body.node, body.before?))) {
            let Ok(body) = graph.try_get_of_type::<RigidBody>(node) else { continue };
            let (turn, slack) = match body.body_type() {
                RigidBodyType::Dynamic => {
                    // Damping comes after the move, and a torque acts from the first of four substeps.
                    let change = body.ang_vel() * (1.0 + dt * body.ang_damping()) - spin;
                    ((spin + change * 0.625) * dt, (change.norm() * 0.4 + CONTACT_SLACK) * dt)
                }
                RigidBodyType::KinematicVelocityBased => (body.ang_vel() * dt, ROUNDING),
                _ => (ZERO, ROUNDING),
            };
            let (expected, read) = (Quat::from_scaled_axis(turn) * rotation, nodes::pose(graph, node));
            if 2.0 * (expected.inverse() * read.rotation).imag().norm() > slack {
                nodes::set_pose(graph, node, Pose { rotation: Quat::new_normalize(*expected), ..read });
            } else if read.rotation != rotation {
                nodes::steady_body(graph, node);
            }
        }
    }
}
