//! What a rigid body weighs. The engine adds its colliders' mass to its own, and tells no one the sum.

use crate::{
    engine::*,
    math::{Pose, Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::algebra::Matrix3,
    scene::{
        collider::{Collider, ColliderShape},
        rigidbody::{RigidBody, RigidBodyMassPropertiesType},
    },
};
use parry3d::{mass_properties::MassProperties, math::Vector};

/// What a rigid body weighs with its colliders, and how that is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Mass {
    /// All of it.
    pub kilograms: f32,
    /// In the body's frame, in m.
    pub centre: Vec3,
    /// About the centre, in the body's frame, in kg·m².
    pub inertia: Matrix3<f32>,
}

impl Mass {
    /// That of a dynamic body with its colliders. Meshes are taken to weigh nothing.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let body = nodes::dynamic_body(graph, node)?;
        let of_colliders = colliders(graph, body).filter_map(properties_of).reduce(|sum, one| sum + one);
        let mass = match (body.mass_properties_type(), of_colliders) {
            (RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia }, Some(sum)) => {
                Self::from_parry(
                    sum + MassProperties::new(parry(center_of_mass), body.mass(), parry(principal_inertia)),
                )
            }
            (RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia }, None) => Self {
                kilograms: body.mass(),
                centre: center_of_mass,
                inertia: Matrix3::from_diagonal(&principal_inertia),
            },
            (_, Some(mut sum)) => {
                sum.set_mass(sum.mass() + body.mass(), true);
                Self::from_parry(sum)
            }
            (_, None) => Self { kilograms: body.mass(), centre: ZERO, inertia: Matrix3::zeros() },
        };
        (mass.kilograms > 0.0 && mass.kilograms.is_finite()).then_some(mass)
    }

    /// That of a solid block with these half extents, whose mass is centred on `centre`.
    pub fn of_block(kilograms: f32, half_extents: Vec3, centre: Vec3) -> Self {
        /// Gives a flat block some inertia about every axis, in m².
        const LEAST_SQUARE: f32 = 1e-6;
        let squares = half_extents.map(|half| half * half + LEAST_SQUARE);
        let principal_inertia = squares.map(|own| (squares.sum() - own) * kilograms / 3.0);
        Self { kilograms, centre, inertia: Matrix3::from_diagonal(&principal_inertia) }
    }

    fn from_parry(sum: MassProperties) -> Self {
        let inertia = Matrix3::from_column_slice(&sum.reconstruct_inertia_matrix().to_cols_array());
        Self { kilograms: sum.mass(), centre: sum.local_com.to_array().into(), inertia }
    }
}

pub(super) fn colliders<'a>(graph: &'a Graph, body: &'a RigidBody) -> impl Iterator<Item = &'a Collider> {
    body.children().iter().filter_map(|&child| graph[child].cast::<Collider>()).filter(|collider| collider.is_enabled())
}

/// In its body's frame.
fn properties_of(collider: &Collider) -> Option<MassProperties> {
    let density = collider.density().unwrap_or(1.0);
    let own = match collider.shape() {
        _ if density <= 0.0 => return None,
        ColliderShape::Ball(shape) => MassProperties::from_ball(density, shape.radius),
        ColliderShape::Cuboid(shape) => MassProperties::from_cuboid(density, parry(shape.half_extents)),
        ColliderShape::Cone(shape) => MassProperties::from_cone(density, shape.half_height, shape.radius),
        ColliderShape::Cylinder(shape) => MassProperties::from_cylinder(density, shape.half_height, shape.radius),
        ColliderShape::Capsule(shape) => {
            MassProperties::from_capsule(density, parry(shape.begin), parry(shape.end), shape.radius)
        }
        _ => return None,
    };
    let local = collider.local_transform();
    let pose = Pose { position: **local.position(), rotation: **local.rotation() };
    Some(own.transform_by(&pose.isometry().into()))
}

fn parry(vector: Vec3) -> Vector {
    Vector::from_array(vector.into())
}
