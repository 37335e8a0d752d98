//! The pawns of a scene, in the player's order.

use super::{pawn_at, pawn_at_mut};
use crate::{engine::*, math::Angles, nodes, script::Tick};
use fyrox::fxhash::{FxHashMap, FxHashSet};

#[derive(Clone, Default)]
pub(crate) struct Lineup {
    known: FxHashSet<Handle<Node>>,
    has_changed: bool,
}

impl Lineup {
    /// Takes in a node that was added or removed. Returns whether it is a new pawn.
    pub fn notice(&mut self, graph: &Graph, node: Handle<Node>) -> bool {
        let is_pawn = pawn_at(graph, node).is_some();
        let is_news = if is_pawn { self.known.insert(node) } else { self.known.remove(&node) };
        self.has_changed |= is_news;
        is_pawn && is_news
    }

    /// Sorts the pawns if one came or went, and notes where new ones were placed.
    pub fn settle(&mut self, tick: &mut Tick) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        tick.shared.pawn_set.clone_from(&self.known);
        let graph = &mut tick.scene.graph;
        let pawns = &mut tick.shared.pawns;
        pawns.clear();
        pawns.extend(&self.known);
        let mut places: FxHashMap<Handle<Node>, usize> = FxHashMap::default();
        let order_of = |pawn: Handle<Node>| pawn_at(graph, pawn).map(|pawn| *pawn.order);
        pawns.sort_by_cached_key(|&pawn| (order_of(pawn), place_in_tree(graph, pawn, &mut places)));
        pawns.iter().for_each(|&pawn| note_placing(graph, pawn));
    }
}

/// `places` keeps each node's place among its siblings, once one of them has been asked about.
fn place_in_tree(graph: &Graph, node: Handle<Node>, places: &mut FxHashMap<Handle<Node>, usize>) -> Vec<usize> {
    let among_siblings = |node: Handle<Node>| {
        if !places.contains_key(&node) {
            places.extend(graph.try_get_node(graph[node].parent()).ok()?.children().iter().copied().zip(0..));
        }
        places.get(&node).copied()
    };
    let mut path: Vec<usize> = nodes::lineage(graph, node).filter_map(among_siblings).collect();
    path.reverse();
    path
}

fn note_placing(graph: &mut Graph, node: Handle<Node>) {
    let Some(pawn) = pawn_at(graph, node).filter(|pawn| !pawn.is_placed()) else { return };
    let home = nodes::pose(graph, node);
    let head = if graph.is_valid_handle(*pawn.head) { *pawn.head } else { node };
    let head = nodes::pose(graph, head);
    let gaze = Angles::of(home.rotation.inverse() * head.rotation);
    let mut view = head.angles();
    if !*pawn.use_controller_roll {
        view = Angles { roll: 0.0, ..view };
    }
    if let Some(pawn) = pawn_at_mut(graph, node) {
        pawn.note_placing(home, view, gaze);
    }
}
