//! Giving the nodes of a scene that has not started other handles.

use crate::{engine::*, level::StaticCollision, nodes};
use fyrox::{
    asset::untyped::UntypedResource,
    fxhash::{FxHashMap, FxHashSet},
    graph::NodeHandleMap,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use std::any::TypeId;

pub(super) type Moves = FxHashMap<Handle<Node>, Handle<Node>>;

/// Makes these `moves`. Any other node gives way if it is in the slot of one of `reserved`, which the moves' ends are
/// among, or has a `spent` handle. Returns all the moves that were made.
pub(super) fn renumber(
    graph: &mut Graph,
    mut moves: Moves,
    reserved: &[Handle<Node>],
    spent: &FxHashSet<Handle<Node>>,
) -> Moves {
    let slots: FxHashSet<u32> = reserved.iter().map(|handle| handle.index()).collect();
    let all: Vec<Handle<Node>> = nodes::in_tree_order(graph, graph.get_root()).collect();
    let mut last_slot = reserved.iter().chain(spent).chain(&all).map(|handle| handle.index()).max().unwrap_or(0);
    for &node in all.iter().filter(|node| slots.contains(&node.index()) || spent.contains(node)) {
        moves.entry(node).or_insert_with(|| {
            last_slot += 1;
            Handle::new(last_slot, 1)
        });
    }
    moves.retain(|from, to| from != to);
    if !moves.is_empty() {
        move_nodes(graph, &all, &moves);
        mend_links(graph, &all, &moves);
    }
    moves
}

/// `all` is in the tree's order.
fn move_nodes(graph: &mut Graph, all: &[Handle<Node>], moves: &Moves) {
    let moved = |node: Handle<Node>| moves.get(&node).copied().unwrap_or(node);
    let links: Vec<[Handle<Node>; 2]> = all[1..].iter().map(|&node| [node, graph[node].parent()].map(moved)).collect();
    let root = graph.get_root();
    all[1..].iter().for_each(|&node| graph.isolate_node(node));
    let mut take = |node: Handle<Node>| {
        let (ticket, taken) = graph.take_reserve(node);
        (moved(node), graph.forget_ticket(ticket, taken))
    };
    let taken: Vec<(Handle<Node>, Node)> =
        all.iter().filter(|node| moves.contains_key(node)).map(|&it| take(it)).collect();
    if moves.contains_key(&root) {
        // The first node that is added then becomes the root.
        graph.set_root(Handle::NONE);
    }
    taken.into_iter().for_each(|(handle, node)| graph.add_node_at_handle(node, handle));
    links.into_iter().for_each(|[node, parent]| graph.link_nodes(node, parent));
}

fn mend_links(graph: &mut Graph, all: &[Handle<Node>], moves: &Moves) {
    let mut map: NodeHandleMap<Node> = NodeHandleMap::default();
    // The engine logs a warning for each link to a node that is not in the map.
    all.iter().for_each(|&node| _ = map.insert(node, moves.get(&node).copied().unwrap_or(node)));
    for node in graph.linear_iter_mut() {
        map.remap_handles(node, &[TypeId::of::<UntypedResource>()]);
        node.try_get_script_mut::<StaticCollision>().into_iter().for_each(|collision| collision.follow(&map));
    }
}

/// Has the engine hand out none of these again, where it can.
pub(super) fn use_up(graph: &mut Graph, spent: &[Handle<Node>]) {
    let mut oldest_first = spent.to_vec();
    oldest_first.sort_by_key(|handle| handle.generation());
    for handle in oldest_first {
        if graph.handle_from_index(handle.index()).is_none() {
            graph.add_node_at_handle(PivotBuilder::new(BaseBuilder::new()).build_node(), handle);
            graph.remove_node(handle);
        }
    }
}
