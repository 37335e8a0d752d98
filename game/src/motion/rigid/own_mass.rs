use super::{mass::colliders, Mass};
use crate::{
    collide::Capsule,
    engine::*,
    math::{Pose, Vec3},
    nodes,
    script::{Check, Tick},
};
use fyrox::scene::{
    collider::ColliderShape,
    rigidbody::{RigidBody, RigidBodyMassPropertiesType},
};
use std::ops::RangeInclusive;

const SANE_KILOGRAMS: RangeInclusive<f32> = 1e-4..=1e7;
/// Seconds from one look at the colliders to the next.
const REFRESH_SECONDS: f64 = 0.5;
/// Half the size, in m, that is taken for a body with no box.
const USUAL_HALF_EXTENT: f32 = 0.5;

/// A pawn's own mass, to keep in a `Live`. It is worked out afresh when the body's mass or its centre changes,
/// and twice a second for its colliders.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct OwnMass {
    known: Option<Mass>,
    body_kilograms: f32,
    centre: Vec3,
    good_until: f64,
}

impl OwnMass {
    /// The mass of the script's node, if that is a dynamic body. It centres the body's own mass on `centre`, in the
    /// body's frame, and gives it `spare_kilograms` in place of a mass that is no good.
    pub fn get(&mut self, tick: &mut Tick, centre: Vec3, spare_kilograms: f32) -> Option<Mass> {
        let body_kilograms = nodes::dynamic_body(tick.graph(), tick.node)?.mass();
        if self.body_kilograms != body_kilograms || self.centre != centre || tick.time >= self.good_until {
            let known = distribute(&mut tick.scene.graph, tick.node, centre, spare_kilograms);
            *self = Self { known, body_kilograms, centre, good_until: tick.time + REFRESH_SECONDS };
        }
        self.known
    }

    /// Requires a dynamic body with a usable mass, clear of solids. Call it from the pawn's set-up check.
    pub fn check(check: &mut Check, spare_kilograms: f32) {
        check.dynamic_body();
        let Some(body) = nodes::dynamic_body(check.graph, check.node) else { return };
        let mass = body.mass();
        let least = SANE_KILOGRAMS.start();
        let most = SANE_KILOGRAMS.end();
        check.require(
            SANE_KILOGRAMS.contains(&mass),
            format_args!(
                "the rigid body's `mass` is {mass}, so {spare_kilograms} kg is used. Set it from {least} to {most}."
            ),
        );
        if let Some((collider, half_extents)) = first_box(check.graph, body) {
            check_box_is_clear(check, nodes::pose(check.graph, collider), half_extents);
        }
    }
}

/// Gives the body's own mass a centre, and the inertia of a solid block the size of its first box.
/// Without that, a body whose colliders have no density cannot be turned by torque.
fn distribute(graph: &mut Graph, node: Handle<Node>, centre: Vec3, spare_kilograms: f32) -> Option<Mass> {
    let body = nodes::dynamic_body(graph, node)?;
    let kilograms = if SANE_KILOGRAMS.contains(&body.mass()) { body.mass() } else { spare_kilograms };
    let half_extents = first_box(graph, body).map_or(Vec3::repeat(USUAL_HALF_EXTENT), |(_, half)| half);
    let principal_inertia = Mass::of_block(kilograms, half_extents, centre).inertia.diagonal();
    let wanted = RigidBodyMassPropertiesType::Additional { center_of_mass: centre, principal_inertia };
    if body.mass_properties_type() != wanted || body.mass() != kilograms {
        let body = nodes::dynamic_body_mut(graph, node)?;
        body.set_mass(kilograms);
        body.set_mass_properties_type(wanted);
    }
    Mass::of(graph, node)
}

/// The collider's node and half extents.
fn first_box(graph: &Graph, body: &RigidBody) -> Option<(Handle<Node>, Vec3)> {
    colliders(graph, body).find_map(|collider| match collider.shape() {
        ColliderShape::Cuboid(shape) => Some((collider.handle(), shape.half_extents)),
        _ => None,
    })
}

/// Two crossed capsules stand in for the box.
fn check_box_is_clear(check: &mut Check, pose: Pose, half_extents: Vec3) {
    let radius = half_extents.min();
    let faults_before = check.faults.len();
    for side in [1.0, -1.0] {
        let reach = half_extents.add_scalar(-radius).component_mul(&Vec3::new(side, 1.0, 1.0));
        if check.faults.len() == faults_before {
            check.clear_of_solids(Capsule { start: pose.point(-reach), end: pose.point(reach), radius });
        }
    }
}
