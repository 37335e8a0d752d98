//! One collider, as the index knows it.

use super::{
    geometry::Geometry,
    span::{world_bounds, Span},
    travel::Travel,
};
use crate::math::{Pose, Vec3};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    scene::{
        collider::{ColliderShape, InteractionGroups},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    shape::SharedShape,
};
use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
};

/// What moves a collider, and so who gives way when two meet.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Nature {
    /// A static body that has never moved.
    #[default]
    Fixed,
    /// A script or a set velocity, whatever is in its way.
    Driven,
    /// Physics: a dynamic body.
    Loose,
    /// A pawn's own sweeps.
    Swept,
}

/// A collider's closed surface, in its own frame.
pub(super) struct Hull {
    pub triangles: Vec<[Vec3; 3]>,
    /// The true volume over that of the triangles. It is negative if they face inwards.
    pub correction: f32,
}

#[derive(Clone)]
pub(crate) struct Solid {
    pub collider: Handle<Node>,
    pub nature: Nature,
    pub is_sensor: bool,
    /// Differs for each geometry that is built.
    pub revision: u32,
    /// Its rigid body first, then that body's ancestors.
    pub(super) lineage: Vec<Handle<Node>>,
    pub(super) geometry: Geometry,
    pub(super) pose: Pose,
    pub(super) groups: InteractionGroups,
    pub(super) travel: Box<Travel>,
    /// On a server, its forecasts, latest first.
    pub(super) past: VecDeque<Span>,
    /// Its volume, and the centre of that.
    pub(super) volume: OnceLock<(f32, Vec3)>,
    pub(super) hull: OnceLock<Arc<Hull>>,
    /// The convex parts of a polyhedron.
    pub(super) parts: OnceLock<SharedShape>,
    pub(super) shape: ColliderShape,
    pub(super) source: Option<u64>,
    pub(super) seen_transform: Matrix4<f32>,
    /// The local pose of its body.
    pub(super) seen_body: (Pose, RigidBodyType),
}

impl Solid {
    pub fn body(&self) -> Handle<Node> {
        self.lineage[0]
    }

    pub fn is_moving(&self) -> bool {
        self.nature != Nature::Fixed
    }

    /// In its own frame.
    pub fn bounds(&self) -> Aabb {
        self.geometry.bounds()
    }

    /// The box around all that it is forecast to pass through.
    pub fn bounds_ahead(&self) -> Aabb {
        Span { from: self.pose, to: self.travel.ahead.to }.bounds(&self.bounds())
    }

    /// Whether the box round it, in its own frame, reaches into `bounds`.
    pub fn reaches(&self, bounds: &Aabb) -> bool {
        self.bounds().intersects(&world_bounds(bounds, &self.travel.ahead.from.inverse()))
    }

    /// About how fast its fastest point is going to move, in m/s.
    pub fn speed_ahead(&self) -> f32 {
        self.travel.twist.linear.norm() + self.travel.twist.angular.norm() * self.bounds().half_extents().length()
    }

    /// Whether it is a shell of triangles, which physics cannot make a dynamic body of.
    pub fn is_shell(&self) -> bool {
        matches!(self.geometry, Geometry::Triangles(_)) && !matches!(self.shape, ColliderShape::Polyhedron(_))
    }

    /// Its shape for physics.
    pub fn physical_shape(&self) -> SharedShape {
        match &self.geometry {
            Geometry::Triangles(mesh) if self.nature == Nature::Loose && !self.is_shell() => {
                self.parts.get_or_init(|| SharedShape::convex_decomposition(mesh.vertices(), mesh.indices())).clone()
            }
            geometry => geometry.shape(),
        }
    }
}
