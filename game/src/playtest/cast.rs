use super::find_node;
use crate::engine::*;

/// The node at `path`. Spawns and named boxes, which are the `cast`, win over a level's nodes of the same name.
pub(super) fn find_among(cast: &[(String, Handle<Node>)], graph: &Graph, path: &str) -> Option<Handle<Node>> {
    let (first, rest) = path.split_once('/').map_or((path, None), |(first, rest)| (first, Some(rest)));
    match cast.iter().find(|(name, node)| name == first.trim() && graph.is_valid_handle(*node)) {
        Some(&(_, node)) => rest.map_or(Some(node), |rest| find_node(graph, node, rest)),
        None => find_node(graph, graph.get_root(), path),
    }
}
