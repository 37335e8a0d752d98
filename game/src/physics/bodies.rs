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
/// The engine reads a pose back with up to so much error.
const ROUNDING: f32 = 1e-5;
/// What a rotation may lose on its way through a matrix.
const ROTATION_ROUNDING: f32 = 2e-6;

#[derive(Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    known: FxHashSet<Handle<Node>>,
    native: Native,
    /// Those whose nodes physics has moved in this step.
    pub moved: Vec<Handle<Node>>,
    /// Those that were put somewhere after the step, as by an animation. The engine tells physics of that.
    pub placed: Vec<Handle<Node>>,
    pub broken: Vec<Handle<Node>>,
}

enum MovedBy {
    Nothing,
    Physics,
    Another,
}

struct Body {
    node: Handle<Node>,
    /// Its global transform, and its local pose, when physics and the node last agreed.
    matrix: Matrix4<f32>,
    local: Pose,
    has_changed: bool,
    is_under_a_body: bool,
    /// A snapshot has put it back, and no script has moved it since. The node had its rotation from physics only to
    /// a rounding, so it would get another from telling physics that one.
    is_pinned: bool,
}

/// The kinematic bodies whose nodes have the poses that physics last gave them.
#[derive(Clone, Default)]
pub(crate) struct SettledBodies(FxHashSet<Handle<Node>>);

impl Bodies {
    /// Takes in a body that is new, or a static one that has begun to move. Until then those cost nothing.
    pub fn notice(&mut self, graph: &mut Graph, node: Handle<Node>, has_moved: bool) {
        let Some(body) = graph.try_get_of_type::<RigidBody>(node).ok().filter(|_| !self.known.contains(&node)) else {
            return;
        };
        let matrix = nodes::matrix(graph, node);
        let is_under_a_body = is_under_a_body(graph, node);
        if has_moved || is_under_a_body || body.body_type() != RigidBodyType::Static {
            self.known.insert(node);
            let local = nodes::local_pose(&graph[node]);
            self.all.push(Body { node, matrix, local, has_changed: false, is_under_a_body, is_pinned: false });
        }
        if (is_under_a_body || nodes::misreading(&matrix).is_some()) && nodes::is_live(graph, node) {
            self.native.refresh(graph, &[node]);
            self.native.create(graph, node);
            self.native.write(graph, node, Pose::of_matrix(&matrix));
        }
    }

    pub fn before_step(&mut self, graph: &Graph) {
        self.all.iter_mut().filter(|body| body.is_pinned).for_each(|body| body.is_pinned = body.is_settled(graph));
    }

    pub fn settled(&self, graph: &Graph) -> SettledBodies {
        SettledBodies(self.all.iter().filter(|body| body.is_settled(graph)).map(|body| body.node).collect())
    }

    /// Tells physics where every body now is, however little it has moved.
    pub fn put_back(&mut self, graph: &mut Graph, settled: &SettledBodies) {
        for body in &mut self.all {
            let pose = nodes::pose(graph, body.node);
            self.native.write(graph, body.node, pose);
            body.is_pinned = settled.0.contains(&body.node);
            let Some(found) = graph[body.node].cast_mut::<RigidBody>() else { continue };
            found.wake_up();
            if found.body_type() == RigidBodyType::KinematicPositionBased {
                found.set_next_kinematic_position(pose.isometry());
            }
        }
    }

    pub fn restate_velocities(&self, graph: &mut Graph) {
        for body in &self.all {
            if let Some(body) = nodes::dynamic_body_mut(graph, body.node) {
                body.set_lin_vel(body.lin_vel());
                body.set_ang_vel(body.ang_vel());
            }
        }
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
        let Self { all, known, native, moved, placed, broken } = self;
        placed.clear();
        all.retain_mut(|body| {
            body.undo_rounding(graph);
            let Ok(found) = graph.try_get_of_type::<RigidBody>(body.node) else { return !known.remove(&body.node) };
            body.has_changed =
                found.global_transform() != body.matrix || nodes::local_pose(&graph[body.node]) != body.local;
            if !body.has_changed || !found.is_globally_enabled() {
                return true;
            }
            if !body.is_sound(graph) {
                body.put_back(graph, native);
                broken.push(body.node);
                moved.push(body.node);
                return true;
            }
            match body.read(graph, native, dt) {
                MovedBy::Physics => {
                    body.tell_spin(graph, native);
                    moved.push(body.node);
                }
                MovedBy::Another => placed.push(body.node),
                MovedBy::Nothing => {}
            }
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
        self.moved.retain(|&node| graph[node].global_transform() != nodes::matrix(graph, node));
        self.native.refresh(graph, &self.moved);
        let is_carried = |graph: &Graph, node: Handle<Node>| {
            let is_moved_body =
                |ancestor: Handle<Node>| graph[ancestor].is_rigid_body() && self.moved.contains(&ancestor);
            nodes::lineage(graph, node).skip(1).any(is_moved_body)
        };
        for body in self.all.iter_mut().filter(|body| body.has_changed || body.is_under_a_body) {
            body.is_under_a_body = is_under_a_body(graph, body.node);
            let matrix = graph[body.node].global_transform();
            let local = nodes::local_pose(&graph[body.node]);
            // A body under another goes where that takes it.
            if matrix != body.matrix && is_carried(graph, body.node) {
                self.native.write(graph, body.node, Pose::of_matrix(&matrix));
            }
            body.matrix = matrix;
            body.local = local;
        }
        self.moved.clear();
    }
}

impl Body {
    fn is_settled(&self, graph: &Graph) -> bool {
        let keeps_its_rotation = |body: &RigidBody| match body.body_type() {
            RigidBodyType::KinematicPositionBased => true,
            RigidBodyType::KinematicVelocityBased => body.ang_vel() == ZERO,
            _ => false,
        };
        graph.try_get_of_type(self.node).is_ok_and(keeps_its_rotation)
            && nodes::local_pose(&graph[self.node]) == self.local
    }

    fn undo_rounding(&mut self, graph: &mut Graph) {
        if self.is_pinned && graph.is_valid_handle(self.node) {
            let read = nodes::local_pose(&graph[self.node]);
            self.is_pinned = is_within(read.rotation, self.local.rotation, ROUNDING);
            if self.is_pinned && read.rotation != self.local.rotation {
                nodes::set_local_pose(&mut graph[self.node], Pose { rotation: self.local.rotation, ..read });
            }
        }
    }

    /// Gives physics a spinning platform's pose as the node has it, so that a snapshot holds all there is to know.
    fn tell_spin(&self, graph: &mut Graph, native: &mut Native) {
        let spins =
            |body: &RigidBody| body.body_type() == RigidBodyType::KinematicVelocityBased && body.ang_vel() != ZERO;
        if graph.try_get_of_type(self.node).is_ok_and(spins) {
            let pose = nodes::pose(graph, self.node);
            // A turn by a hair in each tick could hold it back.
            if nodes::fit_for_physics(pose.rotation) == pose.rotation {
                native.write(graph, self.node, pose);
            }
        }
    }

    fn is_sound(&self, graph: &Graph) -> bool {
        let local = nodes::local_pose(&graph[self.node]);
        let has_sound_pose = local.is_finite() && local.position.amax() < FURTHEST;
        has_sound_pose && graph[self.node].cast().is_some_and(has_sound_velocity)
    }

    fn put_back(&self, graph: &mut Graph, native: &mut Native) {
        nodes::set_local_pose(&mut graph[self.node], self.local);
        native.write(graph, self.node, nodes::pose(graph, self.node));
        stop(graph, self.node);
    }

    /// Corrects the node's pose if the engine has misread it.
    fn read(&self, graph: &mut Graph, native: &mut Native, dt: f32) -> MovedBy {
        let Some(body) = graph[self.node].cast::<RigidBody>() else { return MovedBy::Nothing };
        let start = body.global_transform();
        let body_type = body.body_type();
        let spin = body.ang_vel();
        let is_static = body_type == RigidBodyType::Static;
        if !is_static && (nodes::matrix(graph, self.node) - start).amax() <= ROUNDING {
            return MovedBy::Nothing;
        }
        // A script has moved it, and the engine has told physics, perhaps wrongly.
        let told = (!m4x4_approx_eq(&start, &self.matrix)).then(|| nodes::misreading(&start)).flatten();
        if is_static {
            if told.is_some() {
                native.write(graph, self.node, Pose::of_matrix(&start));
            }
            return MovedBy::Nothing;
        }
        let meant = Pose::of_matrix(&start).rotation;
        let shown = nodes::local_pose(&graph[self.node]);
        let guess = Quat::from_scaled_axis(spin * dt) * told.unwrap_or(meant);
        let Some(mut pose) = native.read(graph, self.node, guess) else { return MovedBy::Nothing };
        let parent = parent_matrix(graph, graph[self.node].parent());
        let is_shown = |pose: Pose| {
            let local = nodes::within(&parent, pose);
            (local.position - shown.position).amax() <= ROUNDING
                && is_within(local.rotation, shown.rotation, ROTATION_ROUNDING)
        };
        if !is_shown(pose) && native.read_as_engine(graph, self.node) != Some(shown) {
            nodes::set_local_pose(&mut graph[self.node], shown);
            return MovedBy::Another;
        }
        // A next position that a script has set is right, whatever physics was told before.
        let is_astray = |told: &Quat| {
            body_type != RigidBodyType::KinematicPositionBased || is_within(*told, pose.rotation, ROUNDING)
        };
        if let Some(told) = told.filter(is_astray) {
            pose.rotation = pose.rotation * told.inverse() * meant;
            native.write(graph, self.node, pose);
        }
        // If the engine was right its own figure is kept, or it would write that again in every tick.
        nodes::set_local_pose(&mut graph[self.node], if is_shown(pose) { shown } else { nodes::within(&parent, pose) });
        MovedBy::Physics
    }
}

fn is_under_a_body(graph: &Graph, node: Handle<Node>) -> bool {
    nodes::body_of(graph, graph[node].parent()).is_some()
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
