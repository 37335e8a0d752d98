//! Keeping the index in step with the scene's colliders.

use super::{distance::to_parry, geometry::Geometry, tree::Tree};
use crate::{
    math::{Pose, Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{bounding_volume::Aabb, math::Vector};

pub(super) struct Solid {
    pub collider: Handle<Node>,
    /// Its rigid body first, then that body's ancestors.
    pub lineage: Vec<Handle<Node>>,
    pub geometry: Geometry,
    pub pose: Pose,
    pub groups: InteractionGroups,
    pub is_sensor: bool,
    pub is_moving: bool,
    /// Its pose after the last physics step, and after the one before.
    steps: [Pose; 2],
    shape: ColliderShape,
    seen_transform: Matrix4<f32>,
    /// The local pose of its body.
    seen_body: Pose,
}

/// Every enabled collider of the scene, ready for rays, sweeps and overlaps.
pub struct Solids {
    /// By slot. A slot is empty while its collider is disabled or has no body.
    pub(super) solids: Vec<Option<Solid>>,
    pub(super) fixed: Tree,
    pub(super) moving: Tree,
    colliders: Vec<Handle<Node>>,
    slots: FxHashMap<Handle<Node>, usize>,
    free_slots: Vec<usize>,
    step_seconds: f32,
    fixed_version: u32,
}

impl Default for Solids {
    fn default() -> Self {
        Self {
            solids: Vec::new(),
            fixed: Tree::with_slack(0.0),
            moving: Tree::with_slack(0.4),
            colliders: Vec::new(),
            slots: FxHashMap::default(),
            free_slots: Vec::new(),
            step_seconds: 1.0,
            fixed_version: 0,
        }
    }
}

impl Solids {
    /// The colliders of `graph` as they are now.
    pub fn of(graph: &Graph) -> Self {
        let mut solids = Self::default();
        graph.pair_iter().for_each(|(node, _)| solids.notice(graph, node));
        solids.settle();
        solids
    }

    /// Takes in a node that was added, changed or removed. Call [`Self::settle`] after the last.
    pub(crate) fn notice(&mut self, graph: &Graph, node: Handle<Node>) {
        if !self.slots.contains_key(&node) && graph.try_get_of_type::<Collider>(node).is_ok() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.solids.push(None);
                self.colliders.push(node);
                self.solids.len() - 1
            });
            self.colliders[slot] = node;
            self.slots.insert(node, slot);
        }
        if let Some(&slot) = self.slots.get(&node) {
            self.read(graph, slot);
        }
    }

    /// Takes in a body that a script has just moved.
    pub(crate) fn notice_body(&mut self, graph: &Graph, body: Handle<Node>) {
        for child in graph.try_get_node(body).map_or(&[][..], |body| body.children()) {
            if let Some(&slot) = self.slots.get(child) {
                self.read(graph, slot);
            }
        }
        self.settle();
    }

    /// Takes in a physics step of `dt` seconds.
    pub(crate) fn after_physics(&mut self, graph: &Graph, dt: f32) {
        self.step_seconds = dt;
        for slot in 0..self.solids.len() {
            self.read(graph, slot);
            if let Some(solid) = self.solids[slot].as_mut().filter(|solid| solid.is_moving) {
                solid.steps = [solid.pose, solid.steps[0]];
            }
        }
        self.settle();
    }

    pub(crate) fn settle(&mut self) {
        self.fixed.settle();
        self.moving.settle();
    }

    /// Changes whenever something that stood still appears, moves or goes.
    pub(crate) fn fixed_version(&self) -> u32 {
        self.fixed_version
    }

    /// Takes the place of another index of the same scene, so that nothing known from that one passes for fresh.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.fixed_version = earlier.fixed_version + 1;
    }

    /// The velocity of the point of `collider` that is at `point`, over the last physics step.
    pub fn velocity_at(&self, collider: Handle<Node>, point: Vec3) -> Vec3 {
        self.last_step(collider)
            .map_or(ZERO, |[now, before]| (now.point(before.local_point(point)) - point) / self.step_seconds)
    }

    /// Where a collider is after the last physics step and was before it, if that differs.
    pub(crate) fn last_step(&self, collider: Handle<Node>) -> Option<[Pose; 2]> {
        let solid = self.solids[*self.slots.get(&collider)?].as_ref()?;
        (solid.steps[0] != solid.steps[1]).then_some(solid.steps)
    }

    fn read(&mut self, graph: &Graph, slot: usize) {
        let handle = self.colliders[slot];
        let Ok(collider) = graph.try_get_of_type::<Collider>(handle) else {
            if self.slots.remove(&handle).is_some() {
                self.colliders[slot] = Handle::NONE;
                self.free_slots.push(slot);
            }
            return self.empty(slot);
        };
        let same_shape = self.solids[slot].as_ref().filter(|solid| solid.shape == *collider.shape());
        let is_unchanged = same_shape.is_some_and(|solid| {
            // A body that physics or a script has just moved has not yet passed that on to its collider.
            (!solid.is_moving
                || graph.try_get_node(collider.parent()).is_ok_and(|body| nodes::local_pose(body) == solid.seen_body))
                && solid.seen_transform == collider.global_transform()
                && (solid.is_sensor, solid.groups) == (collider.is_sensor(), collider.collision_groups())
        });
        if is_unchanged && collider.is_globally_enabled() {
            return;
        }
        let has_same_shape = same_shape.is_some();
        let Ok(body) = graph.try_get_of_type::<RigidBody>(collider.parent()) else {
            return self.empty(slot);
        };
        // Physics ignores scale, except that a triangle mesh has it baked in.
        let local = collider.local_transform();
        let pose =
            nodes::pose(graph, collider.parent()) * Pose { position: **local.position(), rotation: **local.rotation() };
        if !collider.is_globally_enabled() || !pose.is_finite() {
            return self.empty(slot);
        }
        let old = self.solids[slot].take();
        let (was_known, was_moving) = (old.is_some(), old.as_ref().is_some_and(|old| old.is_moving));
        let is_moving =
            was_moving || body.body_type() != RigidBodyType::Static || old.as_ref().is_some_and(|old| old.pose != pose);
        let (geometry, shape, mut lineage, steps) = match old {
            Some(old) if has_same_shape => (old.geometry, old.shape, old.lineage, old.steps),
            _ => match Geometry::new(collider.shape(), handle, graph) {
                Some(geometry) => (geometry, collider.shape_value(), Vec::new(), [pose; 2]),
                None => return self.empty(slot),
            },
        };
        lineage.clear();
        lineage.extend(nodes::lineage(graph, collider.parent()));
        let bounds = world_bounds(&geometry.bounds(), &pose);
        if !was_moving {
            self.fixed.take(slot);
            self.fixed_version += u32::from(was_known || !is_moving);
        }
        (if is_moving { &mut self.moving } else { &mut self.fixed }).put(slot, bounds);
        self.solids[slot] = Some(Solid {
            collider: handle,
            lineage,
            geometry,
            pose,
            groups: collider.collision_groups(),
            is_sensor: collider.is_sensor(),
            is_moving,
            steps,
            shape,
            seen_transform: collider.global_transform(),
            seen_body: nodes::local_pose(&graph[collider.parent()]),
        });
    }

    fn empty(&mut self, slot: usize) {
        self.fixed_version += u32::from(self.solids[slot].take().is_some_and(|solid| !solid.is_moving));
        self.fixed.take(slot);
        self.moving.take(slot);
    }
}

fn world_bounds(local: &Aabb, pose: &Pose) -> Aabb {
    let vector = |parry: Vector| Vec3::from(parry.to_array());
    let half = pose.rotation.to_rotation_matrix().matrix().abs() * vector(local.half_extents());
    Aabb::from_half_extents(to_parry(pose.point(vector(local.center()))), to_parry(half.add_scalar(1e-4)))
}
