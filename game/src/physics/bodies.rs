//! Keeping every rigid body's node and its pose in physics the same, and its numbers sound.

use super::native::Native;
use crate::{
    engine::*,
    math::{Pose, Quat, Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::{algebra::Matrix4, math::m4x4_approx_eq},
    fxhash::FxHashSet,
    scene::rigidbody::{RigidBody, RigidBodyType},
};

/// Beyond these, in m/s, radians a second and m, physics overflows.
const MOST_SPEED: f32 = 1e6;
const MOST_SPIN: f32 = 1e5;
const FURTHEST: f32 = 1e9;

#[derive(Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    known: FxHashSet<Handle<Node>>,
    native: Native,
    /// Those whose nodes physics has moved in this step.
    moved: Vec<Handle<Node>>,
    pub broken: Vec<Handle<Node>>,
}

struct Body {
    node: Handle<Node>,
    is_dynamic: bool,
    /// Its global transform, and its local pose, when physics and the node last agreed.
    matrix: Matrix4<f32>,
    local: Pose,
}

impl Bodies {
    pub fn notice(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Ok(body) = graph.try_get_of_type::<RigidBody>(node) else { return };
        if !self.known.insert(node) {
            return;
        }
        let (matrix, is_dynamic) = (nodes::matrix(graph, node), body.body_type() == RigidBodyType::Dynamic);
        self.all.push(Body { node, is_dynamic, matrix, local: nodes::local_pose(&graph[node]) });
        if nodes::misreading(&matrix).is_some() && nodes::is_live(graph, node) {
            self.native.refresh(graph, &[node]);
            self.native.create(graph, node);
            self.native.write(graph, node, Pose::of_matrix(&matrix));
        }
    }

    pub fn dynamic(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.all.iter().filter(|body| body.is_dynamic).map(|body| body.node)
    }

    pub fn stop_runaways(&mut self, graph: &mut Graph) {
        for node in self.all.iter().map(|body| body.node) {
            if graph.try_get_of_type::<RigidBody>(node).is_ok_and(|body| !has_sound_velocity(body)) {
                stop(graph, node);
                self.broken.push(node);
            }
        }
    }

    /// Gives each node the pose that physics has for it. Global transforms are still those of before the step.
    pub fn read(&mut self, graph: &mut Graph, dt: f32) {
        let Self { all, known, native, moved, broken } = self;
        all.retain_mut(|body| {
            let Ok(found) = graph.try_get_of_type::<RigidBody>(body.node) else { return !known.remove(&body.node) };
            body.is_dynamic = found.body_type() == RigidBodyType::Dynamic;
            let is_unmoved =
                found.global_transform() == body.matrix && nodes::local_pose(&graph[body.node]) == body.local;
            if is_unmoved || !found.is_globally_enabled() || !*graph.physics.enabled {
                return true;
            }
            if body.is_sound(graph) {
                body.read(graph, native, dt);
            } else {
                body.put_back(graph, native);
                broken.push(body.node);
            }
            moved.push(body.node);
            true
        });
    }

    /// Puts a body somewhere else than physics did.
    pub fn overrule(&mut self, graph: &mut Graph, node: Handle<Node>, pose: Pose) {
        nodes::set_exact_pose(graph, node, pose);
        self.native.write(graph, node, pose);
        self.moved.push(node);
    }

    /// Brings the global transforms up to date.
    pub fn settle(&mut self, graph: &mut Graph) {
        if self.moved.is_empty() {
            return;
        }
        self.moved.retain(|&node| graph[node].global_transform() != nodes::matrix(graph, node));
        self.native.refresh(graph, &self.moved);
        self.moved.clear();
        for body in &mut self.all {
            let (matrix, local) = (graph[body.node].global_transform(), nodes::local_pose(&graph[body.node]));
            // A body under another goes where that takes it.
            if matrix != body.matrix && nodes::body_of(graph, graph[body.node].parent()).is_some() {
                self.native.write(graph, body.node, Pose::of_matrix(&matrix));
            }
            body.matrix = matrix;
            body.local = local;
        }
    }
}

impl Body {
    fn is_sound(&self, graph: &Graph) -> bool {
        let local = nodes::local_pose(&graph[self.node]);
        let has_sound_pose = local.is_finite() && local.position.amax() < FURTHEST;
        has_sound_pose && graph[self.node].cast().is_some_and(has_sound_velocity)
    }

    fn put_back(&self, graph: &mut Graph, native: &mut Native) {
        graph[self.node].local_transform_mut().set_position(self.local.position).set_rotation(self.local.rotation);
        native.write(graph, self.node, nodes::pose(graph, self.node));
        stop(graph, self.node);
    }

    fn read(&self, graph: &mut Graph, native: &mut Native, dt: f32) {
        let Some(body) = graph[self.node].cast::<RigidBody>() else { return };
        let (start, body_type, spin) = (body.global_transform(), body.body_type(), body.ang_vel());
        // A script has moved it, and the engine has told physics, perhaps wrongly.
        let told = (!m4x4_approx_eq(&start, &self.matrix)).then(|| nodes::misreading(&start)).flatten();
        if body_type == RigidBodyType::Static {
            return told.into_iter().for_each(|_| native.write(graph, self.node, Pose::of_matrix(&start)));
        }
        let (meant, shown) = (Pose::of_matrix(&start).rotation, nodes::local_pose(&graph[self.node]));
        let guess = Quat::from_scaled_axis(spin * dt) * told.unwrap_or(meant);
        let parent = graph[self.node].parent();
        if told.is_none() && nodes::is_safe_for_physics(guess) && nodes::is_world_frame(graph, parent) {
            return;
        }
        let Some(mut pose) = native.read(graph, self.node, guess) else { return };
        // A next position that a script has set is right, whatever physics was told before.
        let is_astray =
            |told: &Quat| body_type != RigidBodyType::KinematicPositionBased || is_within(*told, pose.rotation, 1e-5);
        if let Some(told) = told.filter(is_astray) {
            pose.rotation = pose.rotation * told.inverse() * meant;
            native.write(graph, self.node, pose);
        }
        let mut local = nodes::within(&parent_matrix(graph, parent), pose);
        // If the engine was right its own figure is kept, or it would write that again in every tick.
        if is_within(local.rotation, shown.rotation, 2e-6) {
            local = shown;
        }
        graph[self.node].local_transform_mut().set_position(local.position).set_rotation(local.rotation);
    }
}

/// As it was before the step, which is how the engine places a body under one that moves.
fn parent_matrix(graph: &Graph, parent: Handle<Node>) -> Matrix4<f32> {
    graph.try_get_node(parent).map_or(Matrix4::identity(), |parent| parent.global_transform())
}

fn is_within(first: Quat, second: Quat, rounding: f32) -> bool {
    (first.inverse() * second).imag().amax() < rounding
}

fn has_sound_velocity(body: &RigidBody) -> bool {
    let is_within = |vector: Vec3, most: f32| vector.iter().all(|part| part.abs() <= most);
    is_within(body.lin_vel(), MOST_SPEED) && is_within(body.ang_vel(), MOST_SPIN)
}

fn stop(graph: &mut Graph, node: Handle<Node>) {
    if let Some(body) = graph[node].cast_mut::<RigidBody>() {
        body.set_lin_vel(ZERO);
        body.set_ang_vel(ZERO);
    }
}
