//! Reading and writing where a node is, around the engine's traps.

use crate::math::{Capsule, Pose, Quat, Vec3, FORWARD, ZERO};
use fyrox::{
    core::{algebra::Matrix4, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::{event::GraphEvent, Graph},
        mesh::Mesh,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::sync::mpsc::{channel, Receiver};

/// By so much the square of a scale may differ from 1.
const UNSCALED: f32 = 1e-4;
/// Half the angle, in radians, under which the engine has read a rotation rightly.
const SAME_ROTATION: f32 = 1e-5;

/// The tag of a node that a script makes again whenever it is missing. Saved games leave it out, with all under it.
pub const UNSAVED: &str = "Pawnkit unsaved";

pub(crate) fn is_unsaved(node: &Node) -> bool {
    node.tag() == UNSAVED
}

/// Whether physics moves it by its velocity.
pub(crate) fn is_moved_by_physics(body: &RigidBody) -> bool {
    matches!(body.body_type(), RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased)
}

/// A node's pose in the world now. The engine's global transform is up to a tick old.
pub fn pose(graph: &Graph, node: Handle<Node>) -> Pose {
    match graph.try_get_node(node) {
        Ok(found) if is_plain(found) && is_world_frame(graph, found.parent()) => local_pose(found),
        _ => Pose::of_matrix(&matrix(graph, node)),
    }
}

/// Puts a node at a pose in the world, whatever its parent. A pose with a NaN is ignored.
pub fn set_pose(graph: &mut Graph, node: Handle<Node>, mut pose: Pose) {
    let Some(found) = graph.try_get_node(node).ok().filter(|_| pose.is_finite()) else {
        return;
    };
    if found.is_rigid_body() && pose.rotation != local_pose(found).rotation {
        pose.rotation = fit_for_physics(pose.rotation);
    }
    if !set_exact_pose(graph, node, pose) {
        return;
    }
    // Physics drops a write of a millimetre or less, and would put the node back.
    if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) {
        if body.body_type() == RigidBodyType::KinematicPositionBased {
            body.set_next_kinematic_position(pose.isometry());
        }
    }
}

/// The same for the node alone, with no regard for physics. Returns whether it has moved.
pub(crate) fn set_exact_pose(graph: &mut Graph, node: Handle<Node>, pose: Pose) -> bool {
    let parent = graph[node].parent();
    let local = if is_world_frame(graph, parent) { pose } else { within(&matrix(graph, parent), pose) };
    let has_moved = local != local_pose(&graph[node]);
    if has_moved {
        graph[node].local_transform_mut().set_position(local.position).set_rotation(local.rotation);
    }
    has_moved
}

/// A pose in the world, as a child of `frame` has it.
pub(crate) fn within(frame: &Matrix4<f32>, pose: Pose) -> Pose {
    let position = frame.try_inverse().unwrap_or_default().transform_point(&pose.position.into());
    Pose { position: position.coords, rotation: Pose::of_matrix(frame).rotation.inverse() * pose.rotation }
}

/// `node`, then its ancestors.
pub fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
    let existing = |node: Handle<Node>| graph.is_valid_handle(node).then_some(node);
    std::iter::successors(existing(node), move |&node| existing(graph[node].parent()))
}

/// `top` and all that is under it, as the editor lists them. The engine's own walk takes the last child first.
pub(crate) fn in_tree_order(graph: &Graph, top: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
    let mut waiting: Vec<Handle<Node>> = graph.is_valid_handle(top).then_some(top).into_iter().collect();
    std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(graph[node].children().iter().rev())))
}

/// Tells of every node that there is as added, and from then on of each that is added or removed.
pub(crate) fn comings_and_goings(graph: &mut Graph) -> Receiver<GraphEvent> {
    let (sender, receiver) = channel();
    for node in in_tree_order(graph, graph.get_root()) {
        let _ = sender.send(GraphEvent::Added(node));
    }
    graph.event_broadcaster.subscribe(sender);
    receiver
}

/// In its parent's frame, with no regard for physics.
pub(crate) fn set_local_pose(node: &mut Node, pose: Pose) {
    node.local_transform_mut().set_position(pose.position).set_rotation(pose.rotation);
}

/// The nodes that `is_wanted` picks, under the same handles. Their scripts have no `Live` state.
pub(crate) fn copy_of(graph: &Graph, is_wanted: impl Fn(Handle<Node>) -> bool) -> Graph {
    graph.clone_ex(graph.get_root(), true, &mut |node, _| is_wanted(node), &mut |_, _| {}, &mut |_, _, _| {}).0
}

/// Whether anything under `node` can act on the simulation.
pub fn carries_more_than_looks(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).map_or(&[][..], |node| node.children()).iter().any(|&child| {
        let found = &graph[child];
        found.script_count() > 0
            || found.is_rigid_body()
            || found.is_collider()
            || carries_more_than_looks(graph, child)
    })
}

/// The rigid body at or above `node`.
pub fn body_of(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    lineage(graph, node).find(|&node| graph[node].is_rigid_body()).unwrap_or_default()
}

/// The node as a rigid body, if it is one that physics moves.
pub fn dynamic_body(graph: &Graph, node: Handle<Node>) -> Option<&RigidBody> {
    graph.try_get_of_type::<RigidBody>(node).ok().filter(|body| body.body_type() == RigidBodyType::Dynamic)
}

/// The same, to change.
pub fn dynamic_body_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut RigidBody> {
    graph.try_get_mut_of_type::<RigidBody>(node).ok().filter(|body| body.body_type() == RigidBodyType::Dynamic)
}

/// Whether a node exists and is enabled, with all of its ancestors.
pub fn is_live(graph: &Graph, node: Handle<Node>) -> bool {
    graph.is_valid_handle(node) && lineage(graph, node).all(|node| graph[node].is_enabled())
}

/// A node's name. Empty if it is gone.
pub fn name(graph: &Graph, node: Handle<Node>) -> &str {
    graph.try_get_node(node).map_or("", |node| node.name())
}

/// A node's first child that is a collider, and its shape.
pub fn first_collider(graph: &Graph, node: Handle<Node>) -> Option<(Handle<Node>, &ColliderShape)> {
    let children = graph.try_get_node(node).ok()?.children();
    children.iter().find_map(|&child| Some((child, graph[child].cast::<Collider>()?.shape())))
}

/// The capsule that best fills a node's first collider, or the point of its origin if it has none.
pub fn outline(graph: &Graph, node: Handle<Node>) -> Capsule {
    let collider = first_collider(graph, node);
    let (start, end, radius) = match collider.map(|(_, shape)| shape) {
        Some(ColliderShape::Capsule(shape)) => (shape.begin, shape.end, shape.radius),
        Some(ColliderShape::Ball(shape)) => (ZERO, ZERO, shape.radius),
        Some(ColliderShape::Cuboid(shape)) => {
            let reach = FORWARD * (shape.half_extents.z - shape.half_extents.min());
            (-reach, reach, shape.half_extents.min())
        }
        _ => (ZERO, ZERO, 0.0),
    };
    let pose = pose(graph, collider.map_or(node, |(child, _)| child));
    Capsule { start: pose.point(start), end: pose.point(end), radius }
}

/// The middle of a node's first collider, or else its origin.
pub fn centre(graph: &Graph, node: Handle<Node>) -> Vec3 {
    outline(graph, node).centre()
}

/// The box around the meshes at and under `node`.
pub fn drawn_bounds(graph: &Graph, node: Handle<Node>) -> Option<AxisAlignedBoundingBox> {
    graph.try_get_node(node).ok()?;
    let meshes = graph.traverse_iter(node).filter(|(_, node)| node.cast::<Mesh>().is_some() && node.frustum_culling());
    let boxes = meshes.map(|(handle, mesh)| (handle, mesh.local_bounding_box())).filter(|(_, local)| local.is_valid());
    boxes.map(|(handle, local)| local.transform(&matrix(graph, handle))).reduce(|mut all, one| {
        all.add_box(one);
        all
    })
}

pub(crate) fn matrix(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    let locals = lineage(graph, node).map(|node| graph[node].local_transform().matrix());
    locals.reduce(|inner, outer| outer * inner).unwrap_or_else(Matrix4::identity)
}

/// A node's pose in its parent's frame.
pub fn local_pose(node: &Node) -> Pose {
    Pose { position: **node.local_transform().position(), rotation: **node.local_transform().rotation() }
}

/// Whether position and rotation say all that there is to say of its pose.
fn is_plain(node: &Node) -> bool {
    let local = node.local_transform();
    local.pre_rotation().w == 1.0
        && local.post_rotation().w == 1.0
        && local.scale().min() > 0.0
        && [local.rotation_offset(), local.rotation_pivot(), local.scaling_offset(), local.scaling_pivot()]
            .iter()
            .all(|shift| ***shift == ZERO)
}

pub(crate) fn is_world_frame(graph: &Graph, node: Handle<Node>) -> bool {
    let mut next = node;
    while let Ok(node) = graph.try_get_node(next) {
        if local_pose(node) != Pose::default()
            || **node.local_transform().scale() != Vec3::repeat(1.0)
            || !is_plain(node)
        {
            return false;
        }
        next = node.parent();
    }
    true
}

/// The wrong rotation that the engine finds in a transform, if it does. It makes 16 rounds of a search
/// that fails under uneven scale and at a few angles, 180° among them.
pub(crate) fn misreading(matrix: &Matrix4<f32>) -> Option<Quat> {
    (!is_read_as(matrix, Pose::of_matrix(matrix).rotation)).then(|| engine_reading(matrix))
}

fn is_read_as(matrix: &Matrix4<f32>, rotation: Quat) -> bool {
    let is_unscaled = (0..3).all(|axis| (matrix.column(axis).norm_squared() - 1.0).abs() < UNSCALED);
    (is_unscaled && is_safe_for_physics(rotation))
        || (engine_reading(matrix).inverse() * rotation).imag().amax() < SAME_ROTATION
}

fn engine_reading(matrix: &Matrix4<f32>) -> Quat {
    Quat::from_matrix_eps(&matrix.fixed_view::<3, 3>(0, 0).into_owned(), f32::EPSILON, 16, Quat::identity())
}

/// `rotation`, turned by a hair if the engine would misread it. At 180° that takes 0.04°.
pub(crate) fn fit_for_physics(mut rotation: Quat) -> Quat {
    for attempt in 1..=16 {
        if is_safe_for_physics(rotation) || is_read_as(&rotation.to_homogeneous(), rotation) {
            break;
        }
        let axis = rotation.axis().map_or(Vec3::y(), |axis| *axis);
        rotation = Quat::from_scaled_axis(axis * -2.0 * SAME_ROTATION * attempt as f32) * rotation;
    }
    rotation
}

/// That search always finds a turn of under 90°.
pub(crate) fn is_safe_for_physics(rotation: Quat) -> bool {
    rotation.w.abs() >= std::f32::consts::FRAC_1_SQRT_2
}
