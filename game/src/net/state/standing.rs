//! What both sides must read alike from a node.

use crate::{
    control::{pawn_at, PlayerController},
    engine::*,
    math::Pose,
    motion::{CharacterMovement, GroundMovement, Wheels},
    nodes,
    projectile::ShotPool,
};

/// Whether every machine adds such a node for itself.
pub(in crate::net) fn is_machines_own(node: &Node) -> bool {
    nodes::is_unsaved(node) || node.has_script::<PlayerController>() || node.has_script::<ShotPool>()
}

/// The seat that a pawn is in, or the body that it stands on.
pub(in crate::net) fn support_of(graph: &Graph, pawn: Handle<Node>) -> Handle<Node> {
    let Some(seat) = pawn_at(graph, pawn).map(|pawn| pawn.seat()) else { return Handle::NONE };
    let of_character = graph[pawn].try_get_script_component::<CharacterMovement>().map(|movement| &movement.ground);
    let ground = of_character.or_else(|| graph[pawn].try_get_script_component::<GroundMovement>());
    let floor = ground.and_then(|ground| ground.state().support()).map(|support| support.body);
    let deck = || graph[pawn].try_get_script_component::<Wheels>().map(|wheels| wheels.state().deck());
    Some(seat).filter(|seat| seat.is_some()).or(floor).or_else(deck).unwrap_or_default()
}

/// What a node's pose is sent within: its base, or else its parent.
pub(in crate::net) fn frame_of(graph: &Graph, node: Handle<Node>, base: Handle<Node>) -> Pose {
    let frame = if graph.is_valid_handle(base) { base } else { graph[node].parent() };
    if graph.is_valid_handle(frame) {
        nodes::pose(graph, frame)
    } else {
        Pose::default()
    }
}

/// A pawn and what is under it, but for other pawns.
pub(in crate::net) fn own_nodes(graph: &Graph, pawn: Handle<Node>) -> Vec<Handle<Node>> {
    let mut found: Vec<Handle<Node>> = graph.is_valid_handle(pawn).then_some(pawn).into_iter().collect();
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        found.extend(graph[node].children().iter().filter(|&&child| pawn_at(graph, child).is_none()));
        next += 1;
    }
    found
}
