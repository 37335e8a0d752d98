//! Floors and moving boxes whose true shape is known without the kit's own queries.

use crate::support::*;
use fyrox::{
    asset::untyped::ResourceKind,
    core::math::TriangleDefinition,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use proptest::prelude::*;

pub fn tick_rate() -> impl Strategy<Value = f32> {
    proptest::sample::select(&TICK_RATES[..])
}

pub fn vector(most: f32) -> impl Strategy<Value = Vec3> {
    [-most..most, -most..most, -most..most].prop_map(Vec3::from)
}

pub fn angles() -> impl Strategy<Value = Angles> {
    vector(180.0).prop_map(|all| Angles::new(all.x, all.y / 2.0, all.z))
}

/// Rolling ground of triangles. With a `height` of 0 it is flat.
#[derive(Clone, Copy, Debug)]
pub struct Hills {
    pub width: f32,
    pub cell: f32,
    pub height: f32,
}

impl Hills {
    fn corner(&self, x: f32, z: f32) -> Vec3 {
        let (x, z) = (x * self.cell, z * self.cell);
        Vec3::new(x, self.height * (x / 7.0).sin() * (z / 5.0).sin(), z)
    }

    pub fn under(&self, point: Vec3) -> f32 {
        let (x, z) = (point.x / self.cell, point.z / self.cell);
        let (u, v) = (x - x.floor(), z - z.floor());
        let at = |right: f32, ahead: f32| self.corner(x.floor() + right, z.floor() + ahead).y;
        if u + v < 1.0 {
            at(0.0, 0.0) * (1.0 - u - v) + at(1.0, 0.0) * u + at(0.0, 1.0) * v
        } else {
            at(1.0, 1.0) * (u + v - 1.0) + at(1.0, 0.0) * (1.0 - v) + at(0.0, 1.0) * (1.0 - u)
        }
    }

    pub fn holds(&self, point: Vec3) -> bool {
        level(point).amax() < self.width / 2.0 - 3.0
    }

    /// Returns its mesh.
    pub fn build(&self, rig: &mut Rig, friction: f32) -> Handle<Node> {
        let half = (self.width / self.cell / 2.0).ceil() as i32;
        let side = 2 * half as u32 + 1;
        let places = (-half..=half).flat_map(|z| (-half..=half).map(move |x| (x as f32, z as f32)));
        let vertices: Vec<_> =
            places.map(|(x, z)| StaticVertex::from_pos_uv(self.corner(x, z), Vec2::zeros())).collect();
        let cells = (0..side - 1).flat_map(|z| (0..side - 1).map(move |x| z * side + x));
        let triangles = cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
        let data = SurfaceData::new(
            VertexBuffer::new(vertices.len(), vertices).unwrap(),
            TriangleBuffer::new(triangles.map(TriangleDefinition).collect()),
        );
        let surface =
            SurfaceBuilder::new(SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, data)).build();
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(rig.graph_mut()).to_base();
        static_body(rig, ColliderShape::trimesh(vec![GeometrySource(mesh)]), friction);
        mesh
    }
}

pub fn static_body(rig: &mut Rig, shape: ColliderShape, friction: f32) -> Handle<Node> {
    let collider =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).with_friction(friction).build(rig.graph_mut());
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("ground").with_child(collider));
    body.with_body_type(RigidBodyType::Static).build(rig.graph_mut()).to_base()
}

pub fn collider(rig: &mut Rig, body: Handle<Node>) -> &mut Collider {
    let child = *rig.graph()[body].children().iter().find(|&&child| rig.graph()[child].is_collider()).unwrap();
    rig.graph_mut()[child].cast_mut().unwrap()
}

/// A kinematic box.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub pose: Pose,
    pub size: Vec3,
    pub velocity: Vec3,
    /// In radians a second.
    pub spin: Vec3,
    pub is_mesh: bool,
}

impl Mover {
    pub fn build(&self, rig: &mut Rig) -> Handle<Node> {
        let block = Block::new(self.pose.position, self.size).turned(self.pose.angles());
        let node = rig.add(block.moving(self.velocity).as_mesh(self.is_mesh));
        body(rig, node).set_ang_vel(self.spin);
        node
    }

    /// From its surface, when it is at `pose`. Negative inside.
    pub fn distance(&self, pose: Pose, point: Vec3) -> f32 {
        let outside = pose.local_point(point).abs() - self.size / 2.0;
        outside.sup(&ZERO).norm() + outside.max().min(0.0)
    }

    pub fn top_speed(&self) -> f32 {
        self.velocity.norm() + self.spin.norm() * self.size.norm() / 2.0
    }
}

/// One that passes `within` so many m of `through` after a time of `arrival`.
pub fn mover(
    through: Vec3,
    within: f32,
    arrival: std::ops::Range<f32>,
    speed: f32,
    spin: f32,
) -> impl Strategy<Value = Mover> {
    let size = [0.02_f32..0.6, 0.5_f32..4.0, 0.5_f32..4.0];
    let spin = prop_oneof![Just(ZERO), vector(spin)];
    (vector(within), angles(), size, vector(speed), spin, arrival, any::<bool>()).prop_map(
        move |(offset, angles, size, velocity, spin, arrival, is_mesh)| Mover {
            pose: Pose::new(through + offset - velocity * arrival, angles),
            size: size.into(),
            velocity,
            spin,
            is_mesh,
        },
    )
}
