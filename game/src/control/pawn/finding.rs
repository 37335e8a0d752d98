use super::Pawn;
use crate::{engine::*, nodes};

/// The `Pawn` of a node's script, whichever script that is.
pub fn pawn_at(graph: &Graph, node: Handle<Node>) -> Option<&Pawn> {
    graph.try_get_node(node).ok()?.try_get_script_component()
}

/// The same, to change.
pub fn pawn_at_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Pawn> {
    graph.try_get_node_mut(node).ok()?.try_get_script_component_mut()
}

/// The pawn at or above `node`. Unset if there is none.
pub fn pawn_holding(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    nodes::lineage(graph, node).find(|&node| pawn_at(graph, node).is_some()).unwrap_or_default()
}

/// The last of the pawns at and above `node`, such as the truck that a turret is on. Unset if there is none.
pub fn outermost_pawn(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    nodes::lineage(graph, node).filter(|&node| pawn_at(graph, node).is_some()).last().unwrap_or_default()
}
