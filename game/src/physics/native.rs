//! Reading and writing a body's pose in the engine's physics, exactly.
//!
//! The engine turns a matrix into a rotation by a search from no rotation at all. That fails at scattered
//! angles above 100° and under uneven scale. So a pose is read relative to a frame that is turned nearly
//! as the body is, and written as a matrix that the search is known to solve.

use crate::{
    engine::*,
    math::{Pose, Quat, Vec2, Vec3},
    nodes,
};
use fyrox::{
    core::algebra::{Matrix3, Rotation3},
    scene::{
        base::BaseBuilder,
        graph::{physics::PhysicsWorld, NodePool},
        node::{SyncContext, UpdateContext},
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use std::mem::swap;

pub(super) struct Native {
    /// Nodes with the 24 rotations of a cube. One of them is within 63° of any rotation.
    frames: Vec<(Quat, Node)>,
    /// Where the engine looks for a body's parent, and finds a frame.
    parents: NodePool,
    /// Holds a body's place in the graph while the body is called.
    stand_in: Node,
    /// Takes the real world's place while transforms are refreshed, so that nothing is written back.
    empty_world: Box<PhysicsWorld>,
}

impl Default for Native {
    fn default() -> Self {
        // Only a graph can give a node its global transform.
        let mut graph = Graph::new();
        let frame = |rotation: Quat| {
            let turned = TransformBuilder::new().with_local_rotation(rotation).build();
            let node = PivotBuilder::new(BaseBuilder::new().with_local_transform(turned)).build(&mut graph);
            graph.update_hierarchical_data_for_descendants(node);
            (rotation, std::mem::replace(&mut graph[node.to_base::<Node>()], pivot()))
        };
        Self {
            frames: cube_rotations().map(frame).collect(),
            parents: NodePool::new(),
            stand_in: pivot(),
            empty_world: Box::default(),
        }
    }
}

fn pivot() -> Node {
    PivotBuilder::new(BaseBuilder::new()).build_node()
}

fn cube_rotations() -> impl Iterator<Item = Quat> {
    let axes = || (0..3).flat_map(|axis| [Vec3::ith(axis, 1.0), Vec3::ith(axis, -1.0)]);
    let pairs = axes().flat_map(move |x| axes().map(move |y| (x, y))).filter(|(x, y)| x.dot(y) == 0.0);
    pairs.map(|(x, y)| Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, y, x.cross(&y)])).into())
}

impl Native {
    /// The pose of a body that is turned roughly by `guess`. It leaves the node's own transform spoilt.
    pub fn read(&mut self, graph: &mut Graph, body: Handle<Node>, guess: Quat) -> Option<Pose> {
        let nearness = |frame: &usize| self.frames[*frame].0.dot(&guess).abs();
        let frame = (0..self.frames.len()).max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
        let parent = self.place_for_parent(graph, body)?;
        swap(&mut self.frames[frame].1, &mut self.parents[parent]);
        let local = self.update(graph, body);
        let (rotation, frame) = &mut self.frames[frame];
        swap(frame, &mut self.parents[parent]);
        let position = frame.global_transform().transform_vector(&local.position);
        Some(Pose { position, rotation: Quat::new_normalize(*(*rotation * local.rotation)) })
    }

    /// The local pose that the engine itself gives the node, right or wrong.
    pub fn read_as_engine(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<Pose> {
        let parent = self.place_for_parent(graph, body)?;
        swap(&mut graph[parent], &mut self.parents[parent]);
        let local = self.update(graph, body);
        swap(&mut graph[parent], &mut self.parents[parent]);
        Some(local)
    }

    pub fn write(&mut self, graph: &mut Graph, body: Handle<Node>, pose: Pose) {
        let mut matrix = Pose { rotation: nodes::fit_for_physics(pose.rotation), ..pose }.isometry().to_homogeneous();
        // The engine drops a change of a millimetre or less, and does not read this corner.
        matrix.m44 = 2.0;
        self.sync(graph, body, |node, context| node.on_global_transform_changed(&matrix, context));
    }

    /// Makes a new body known to physics now, so that its pose can be put right before its first step.
    pub fn create(&mut self, graph: &mut Graph, body: Handle<Node>) {
        self.sync(graph, body, |node, context| node.sync_native(body, context));
    }

    /// Brings the global transforms under `body` up to date, which the engine would take for a teleport.
    pub fn refresh(&mut self, graph: &mut Graph, bodies: &[Handle<Node>]) {
        swap(&mut *self.empty_world, &mut graph.physics);
        bodies.iter().for_each(|&body| graph.update_hierarchical_data_for_descendants(body));
        swap(&mut *self.empty_world, &mut graph.physics);
    }

    fn place_for_parent(&mut self, graph: &Graph, body: Handle<Node>) -> Option<Handle<Node>> {
        let parent = Some(graph[body].parent()).filter(|&parent| graph.is_valid_handle(parent))?;
        if !self.parents.is_valid_handle(parent) {
            let _ = self.parents.try_free(self.parents.handle_from_index(parent.index()));
            self.parents.spawn_at_handle(parent, pivot()).ok()?;
        }
        Some(parent)
    }

    fn update(&mut self, graph: &mut Graph, body: Handle<Node>) -> Pose {
        swap(&mut self.stand_in, &mut graph[body]);
        self.stand_in.update(&mut UpdateContext {
            frame_size: Vec2::zeros(),
            dt: 0.0,
            nodes: &mut self.parents,
            physics: &mut graph.physics,
            physics2d: &mut graph.physics2d,
            sound_context: &mut graph.sound_context,
        });
        swap(&mut self.stand_in, &mut graph[body]);
        nodes::local_pose(&graph[body])
    }

    fn sync(&mut self, graph: &mut Graph, body: Handle<Node>, call: impl FnOnce(&Node, &mut SyncContext)) {
        swap(&mut self.stand_in, &mut graph[body]);
        let mut context = SyncContext {
            nodes: &self.parents,
            physics: &mut graph.physics,
            physics2d: &mut graph.physics2d,
            sound_context: &mut graph.sound_context,
            switches: None,
        };
        call(&self.stand_in, &mut context);
        swap(&mut self.stand_in, &mut graph[body]);
    }
}
