//! Finding a node by the name that a playtest gives.

use crate::{
    engine::*,
    files::{nearest, Entry, LineError},
    nodes,
};

/// The node that `path` names at or under `top`: `name`, or `name/descendant`. Letter case counts only if it must.
pub(crate) fn find_node(graph: &Graph, top: Handle<Node>, path: &str) -> Option<Handle<Node>> {
    let named = |top: Handle<Node>, name: &str| {
        let under = || nodes::in_tree_order(graph, top).skip(1).chain([top]).map(|node| (node, &graph[node]));
        let exact = under().find(|(_, node)| node.name() == name.trim());
        exact
            .or_else(|| under().find(|(_, node)| node.name().trim().to_lowercase() == name.trim().to_lowercase()))
            .map(|(node, _)| node)
    };
    named(top, path).or_else(|| path.split('/').try_fold(top, named))
}

pub(in crate::playtest) fn no_such_node(graph: &Graph, top: Handle<Node>, entry: &Entry, path: &str) -> LineError {
    let nearest =
        nearest(path.rsplit('/').next().unwrap_or(path), graph.traverse_iter(top).map(|(_, node)| node.name()));
    entry.error(&format!(
        "names \"{path}\", but there is no such node. Did you mean \"{}\"?",
        nearest.unwrap_or_default()
    ))
}
