//! The point under a player's crosshair. Only this carries what is shown into the simulation, by the command.

use crate::{
    collide::Filter,
    control::{Command, Pawn, View},
    engine::*,
    math::{Angles, Pose, Quat, Vec2, Vec3},
    nodes,
    parts::CameraRig,
    script::Tick,
};

/// What the pawn's camera will have in its middle once the pawn looks along `control`. A rig has the pawn there.
pub(super) fn point_aimed_at(tick: &Tick, node: Handle<Node>, pawn: &Pawn, control: Angles) -> Option<Vec3> {
    if tick.graph().try_get_script_of::<CameraRig>(*pawn.camera).is_ok() {
        return None;
    }
    let eye = turned_camera(tick.graph(), node, pawn, pawn.in_world(control))?;
    let way = eye.forward();
    // It starts level with the pawn, so it misses what is between a chase camera and its pawn.
    let behind_by = (pawn.sight(tick.graph(), node).position - eye.position).dot(&way).max(0.0);
    let start = eye.position + way * behind_by;
    let reach = tick.solids().ray(start, way * Command::AIM_RANGE, Filter::ignoring(node)).map_or(1.0, |hit| hit.share);
    Some(start + way * (Command::AIM_RANGE * reach))
}

/// On the first solid, or else level with the pawn's feet.
pub(super) fn point_under_cursor(tick: &Tick, node: Handle<Node>, pawn: &Pawn, view: &View, pointer: Vec2) -> Vec3 {
    let start = view.ray_start(pointer);
    let reach = view.ray(pointer) * Command::AIM_RANGE;
    let up = pawn.up().vector();
    let to_feet = (nodes::pose(tick.graph(), node).position - start).dot(&up) / reach.dot(&up);
    let struck = tick.solids().ray(start, reach, Filter::ignoring(node)).map(|hit| hit.share);
    start + reach * struck.unwrap_or(if (0.0..1.0).contains(&to_feet) { to_feet } else { 1.0 })
}

fn turned_camera(graph: &Graph, node: Handle<Node>, pawn: &Pawn, rotation: Quat) -> Option<Pose> {
    let Some(camera) = View::of_camera(graph, *pawn.camera).map(|view| view.pose) else {
        return Some(Pose { rotation, ..View::of_pawn(graph, node)?.pose });
    };
    let is_beside_head = pawn.head.is_some() && nodes::lineage(graph, *pawn.camera).all(|above| above != *pawn.head);
    let Some(pivot) = pawn.pivot(graph, node).filter(|_| !is_beside_head) else { return Some(camera) };
    Some(Pose { rotation, ..pivot } * (pivot.inverse() * camera))
}
