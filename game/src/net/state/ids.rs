//! The same node has another handle on each machine.

use crate::{
    engine::*,
    net::wire::{Id, Reference},
    nodes,
};
use fyrox::fxhash::FxHashMap;

const UNSET: Reference = 0;
/// To what each machine has its own of.
const LOCAL: Reference = 1;

#[derive(Default)]
pub(in crate::net) struct Ids {
    ids: FxHashMap<Handle<Node>, Id>,
    nodes: FxHashMap<Id, Handle<Node>>,
    /// Each player's number and controller.
    pub players: Vec<(u32, Handle<Node>)>,
}

impl Ids {
    /// The nodes of a level as it was placed, which are numbered in this order from 0.
    pub fn of_level(placed: &Graph) -> impl Iterator<Item = (Id, Handle<Node>)> + '_ {
        let is_shared = |&node: &Handle<Node>| nodes::lineage(placed, node).all(|it| !nodes::is_unsaved(&placed[it]));
        (0..).zip(nodes::in_tree_order(placed, placed.get_root()).filter(is_shared))
    }

    pub fn add(&mut self, id: Id, node: Handle<Node>) {
        self.ids.insert(node, id);
        self.nodes.insert(id, node);
    }

    pub fn remove(&mut self, node: Handle<Node>) -> Option<Id> {
        self.ids.remove(&node).inspect(|id| _ = self.nodes.remove(id))
    }

    pub fn id(&self, node: Handle<Node>) -> Option<Id> {
        self.ids.get(&node).copied()
    }

    pub fn node(&self, id: Id) -> Option<Handle<Node>> {
        self.nodes.get(&id).copied()
    }

    /// Even for a node, and odd for a player's controller.
    pub fn reference(&self, node: Handle<Node>) -> Reference {
        if node.is_none() {
            return UNSET;
        }
        let player = self.players.iter().find(|player| player.1 == node).map(|player| 3 + 2 * player.0);
        player.or(self.id(node).map(|id| 2 + 2 * id)).unwrap_or(LOCAL)
    }

    /// `None` for what this machine does not know.
    pub fn resolve(&self, reference: Reference) -> Option<Handle<Node>> {
        match reference {
            UNSET => Some(Handle::NONE),
            LOCAL => None,
            even if even % 2 == 0 => self.node(even / 2 - 1),
            odd => self.players.iter().find(|player| player.0 == odd / 2 - 1).map(|player| player.1),
        }
    }

    /// Unset unless it is in the graph.
    pub fn find(&self, graph: &Graph, reference: Reference) -> Handle<Node> {
        self.resolve(reference).filter(|&node| graph.is_valid_handle(node)).unwrap_or_default()
    }
}
