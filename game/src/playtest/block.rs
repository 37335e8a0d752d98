use crate::{
    engine::*,
    math::{Angles, Pose, Vec3, UP, ZERO},
    nodes,
};
use fyrox::{
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            surface::{SurfaceBuilder, CUBE},
            MeshBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

const FRICTION: f32 = 0.7;

/// A solid box: a playtest's `[[box]]`, and what tests build their worlds from.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub(super) name: Option<String>,
    pub(super) pose: Pose,
    pub(super) size: Vec3,
    pub(super) velocity: Option<Vec3>,
    pub(super) spin: Option<f32>,
    pub(super) mass: Option<f32>,
    pub(super) friction: Option<f32>,
    pub(super) is_sensor: bool,
    pub(super) is_mesh: bool,
}

impl Block {
    /// A static one, by its centre and full extents.
    pub fn new(centre: impl Into<Vec3>, size: impl Into<Vec3>) -> Self {
        Self { pose: centre.into().into(), size: size.into(), ..Self::default() }
    }

    /// A square floor `width` across, named "floor", whose top is at height 0.
    pub fn floor(width: f32) -> Self {
        Self::new([0.0, -0.5, 0.0], [width, 1.0, width]).named("floor")
    }

    /// With a name, for events.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Turned about its centre.
    pub fn turned(self, angles: Angles) -> Self {
        Self { pose: Pose::new(self.pose.position, angles), ..self }
    }

    /// Moving at this velocity, whatever is in its way unless it has a mass.
    pub fn moving(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// Turning left by so many degrees a second.
    pub fn spinning(self, degrees: f32) -> Self {
        Self { spin: Some(degrees), ..self }
    }

    /// Dynamic, of so many kilograms.
    pub fn weighing(self, kilograms: f32) -> Self {
        Self { mass: Some(kilograms), ..self }
    }

    /// With this friction in place of 0.7. Two bodies that touch grip by the mean of theirs.
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// A sensor, which nothing collides with.
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Made of twelve triangles instead, if `is_mesh`.
    pub fn as_mesh(self, is_mesh: bool) -> Self {
        Self { is_mesh, ..self }
    }

    /// Adds it to a scene, and returns its rigid body.
    pub fn build(&self, graph: &mut Graph) -> Handle<Node> {
        let (body_type, color) = match (self.mass, self.velocity.is_some() || self.spin.is_some()) {
            (Some(_), _) => (RigidBodyType::Dynamic, Color::opaque(206, 150, 84)),
            (None, true) => (RigidBodyType::KinematicVelocityBased, Color::opaque(84, 150, 206)),
            (None, false) => (RigidBodyType::Static, Color::opaque(160, 164, 170)),
        };
        let mut material = Material::standard();
        material.set_property("diffuseColor", color);
        let surface =
            SurfaceBuilder::new(CUBE.resource.clone()).with_material(MaterialResource::new_embedded(material)).build();
        let scaled = TransformBuilder::new().with_local_scale(self.size).build();
        let base = BaseBuilder::new().with_name("Mesh").with_local_transform(scaled).with_visibility(!self.is_sensor);
        let mesh = MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph);

        let half = self.size / 2.0;
        let shape = if self.is_mesh {
            ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())])
        } else {
            ColliderShape::cuboid(half.x, half.y, half.z)
        };
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
            .with_shape(shape)
            .with_friction(self.friction.unwrap_or(FRICTION))
            .with_sensor(self.is_sensor)
            .with_density(self.mass.map(|mass| mass / self.size.product()))
            .build(graph);

        let base =
            BaseBuilder::new().with_name(self.name.as_deref().unwrap_or("box")).with_child(collider).with_child(mesh);
        let body =
            RigidBodyBuilder::new(base).with_body_type(body_type).with_mass(0.0).with_can_sleep(self.mass.is_some());
        let body = body
            .with_lin_vel(self.velocity.unwrap_or(ZERO))
            .with_ang_vel(UP * self.spin.unwrap_or(0.0).to_radians())
            .build(graph)
            .to_base();
        nodes::set_pose(graph, body, self.pose);
        graph.update_hierarchical_data_for_descendants(body);
        body
    }
}
