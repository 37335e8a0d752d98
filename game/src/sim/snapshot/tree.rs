//! Giving a scene back the nodes that it had, under their old handles and parents.

use crate::{engine::*, nodes};
use fyrox::graph::SceneGraphNode;

/// Returns the nodes that had gone.
pub(super) fn restore(graph: &mut Graph, then: &Graph) -> Vec<Handle<Node>> {
    let kept: Vec<Handle<Node>> = nodes::in_tree_order(then, then.get_root()).collect();
    remove_newcomers(graph, then, &kept);
    let gone: Vec<Handle<Node>> = kept.iter().copied().filter(|&node| !graph.is_valid_handle(node)).collect();
    // Children first, as a node that is added takes hold of its own.
    for &node in gone.iter().rev() {
        graph.add_node_at_handle(then[node].clone(), node);
    }
    for &parent in &kept {
        restore_children(graph, parent, then[parent].children());
    }
    gone
}

fn remove_newcomers(graph: &mut Graph, then: &Graph, kept: &[Handle<Node>]) {
    // An old node that has been moved must not go with the new one that it is now under.
    for &node in kept.iter().skip(1) {
        if graph.try_get_node(node).is_ok_and(|found| found.parent() != then[node].parent()) {
            graph.link_nodes(node, graph.get_root());
        }
    }
    let newcomers: Vec<Handle<Node>> =
        graph.pair_iter().map(|(node, _)| node).filter(|&node| !then.is_valid_handle(node)).collect();
    graph.remove_nodes(&newcomers);
}

fn restore_children(graph: &mut Graph, parent: Handle<Node>, children: &[Handle<Node>]) {
    for (place, &child) in children.iter().enumerate() {
        if graph[child].parent() != parent {
            graph.link_nodes(child, parent);
        }
        if graph[parent].children().get(place) != Some(&child) {
            graph[parent].set_child_position(child, place);
        }
    }
}
