//! What a rigid body weighs. The engine adds its colliders' mass to its own, and tells no one the sum.

use crate::{
    engine::*,
    math::{Vec3, ZERO},
    nodes,
    script::{Check, Tick},
};
use fyrox::{
    core::algebra::Matrix3,
    scene::{
        collider::{Collider, ColliderShape},
        rigidbody::{RigidBody, RigidBodyMassPropertiesType},
    },
};
use parry3d::{mass_properties::MassProperties, math::Vector};
use std::ops::RangeInclusive;

const SANE_KILOGRAMS: RangeInclusive<f32> = 1e-4..=1e7;

/// What a rigid body weighs, with its colliders.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mass {
    /// In all.
    pub kilograms: f32,
    /// In the body's frame.
    pub centre: Vec3,
    /// About the centre, in the body's frame.
    pub inertia: Matrix3<f32>,
}

/// A pawn's own mass. It is worked out afresh when the body's or its centre changes, and now and then for its colliders.
#[derive(Clone, Debug, Default, Visit)]
pub(crate) struct OwnMass {
    #[visit(skip)]
    known: Option<Mass>,
    #[visit(skip)]
    of: (f32, Vec3),
    #[visit(skip)]
    good_until: f64,
}

impl OwnMass {
    pub fn get(&mut self, tick: &mut Tick, centre: Vec3, spare_kilograms: f32) -> Option<Mass> {
        let of = (nodes::dynamic_body(tick.graph(), tick.node)?.mass(), centre);
        if self.of != of || tick.time >= self.good_until {
            let known = Mass::distribute(&mut tick.scene.graph, tick.node, centre, spare_kilograms);
            *self = Self { known, of, good_until: tick.time + 0.5 };
        }
        self.known
    }
}

impl Mass {
    /// That of a dynamic body with its colliders. Meshes are taken to weigh nothing.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let body = nodes::dynamic_body(graph, node)?;
        let parry = |vector: Vec3| Vector::from_array(vector.into());
        let mut sum = colliders(graph, body)
            .filter_map(|collider| {
                let density = collider.density().unwrap_or(1.0);
                let own = match collider.shape() {
                    _ if density <= 0.0 => return None,
                    ColliderShape::Ball(shape) => MassProperties::from_ball(density, shape.radius),
                    ColliderShape::Cuboid(shape) => MassProperties::from_cuboid(density, parry(shape.half_extents)),
                    ColliderShape::Cone(shape) => MassProperties::from_cone(density, shape.half_height, shape.radius),
                    ColliderShape::Cylinder(shape) => {
                        MassProperties::from_cylinder(density, shape.half_height, shape.radius)
                    }
                    ColliderShape::Capsule(shape) => {
                        MassProperties::from_capsule(density, parry(shape.begin), parry(shape.end), shape.radius)
                    }
                    _ => return None,
                };
                Some(own.transform_by(&nodes::local_pose(&graph[collider.handle()]).isometry().into()))
            })
            .reduce(|sum, one| sum + one);
        let mut mass = Self { kilograms: body.mass(), centre: ZERO, inertia: Matrix3::zeros() };
        if let RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia } =
            body.mass_properties_type()
        {
            mass = Self { centre: center_of_mass, inertia: Matrix3::from_diagonal(&principal_inertia), ..mass };
            sum =
                sum.map(|sum| sum + MassProperties::new(parry(center_of_mass), body.mass(), parry(principal_inertia)));
        } else if let Some(sum) = &mut sum {
            sum.set_mass(sum.mass() + body.mass(), true);
        }
        if let Some(sum) = sum {
            let inertia = Matrix3::from_column_slice(&sum.reconstruct_inertia_matrix().to_cols_array());
            mass = Self { kilograms: sum.mass(), centre: sum.local_com.to_array().into(), inertia };
        }
        (mass.kilograms > 0.0 && mass.kilograms.is_finite()).then_some(mass)
    }

    /// Gives the body's own mass a centre, and the inertia of a solid block the size of its first box.
    /// Without that, a body whose colliders have no density cannot be turned by torque.
    fn distribute(graph: &mut Graph, node: Handle<Node>, centre: Vec3, spare_kilograms: f32) -> Option<Self> {
        let body = nodes::dynamic_body(graph, node)?;
        let kilograms = if SANE_KILOGRAMS.contains(&body.mass()) { body.mass() } else { spare_kilograms };
        let first_box = colliders(graph, body).find_map(|collider| match collider.shape() {
            ColliderShape::Cuboid(shape) => Some(shape.half_extents),
            _ => None,
        });
        let squares = first_box.unwrap_or(Vec3::repeat(0.5)).map(|half| half * half + 1e-6);
        let principal_inertia = squares.map(|own| (squares.sum() - own) * kilograms / 3.0);
        let wanted = RigidBodyMassPropertiesType::Additional { center_of_mass: centre, principal_inertia };
        if body.mass_properties_type() != wanted || body.mass() != kilograms {
            let body = nodes::dynamic_body_mut(graph, node)?;
            body.set_mass(kilograms);
            body.set_mass_properties_type(wanted);
        }
        Self::of(graph, node)
    }

    pub(crate) fn check(check: &mut Check, spare_kilograms: f32) {
        check.dynamic_body();
        let Some(body) = nodes::dynamic_body(check.graph, check.node) else { return };
        let (mass, least, most) = (body.mass(), SANE_KILOGRAMS.start(), SANE_KILOGRAMS.end());
        check.require(
            SANE_KILOGRAMS.contains(&mass),
            format_args!(
                "the rigid body's `mass` is {mass}, so {spare_kilograms} kg is used. Set it from {least} to {most}."
            ),
        );
        let first_box = colliders(check.graph, body).find_map(|collider| match collider.shape() {
            ColliderShape::Cuboid(shape) => Some((nodes::pose(check.graph, collider.handle()), shape.half_extents)),
            _ => None,
        });
        if let Some((pose, half)) = first_box {
            // Two crossed capsules stand in for the box.
            let radius = half.min();
            let before = check.faults.len();
            for side in [1.0, -1.0] {
                let reach = half.add_scalar(-radius).component_mul(&Vec3::new(side, 1.0, 1.0));
                if check.faults.len() == before {
                    check.clear_of_solids(crate::collide::Capsule {
                        start: pose.point(-reach),
                        end: pose.point(reach),
                        radius,
                    });
                }
            }
        }
    }
}

fn colliders<'a>(graph: &'a Graph, body: &'a RigidBody) -> impl Iterator<Item = &'a Collider> {
    body.children().iter().filter_map(|&child| graph[child].cast::<Collider>()).filter(|collider| collider.is_enabled())
}
