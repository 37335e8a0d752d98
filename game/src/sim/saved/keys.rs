//! Knowing a node of a level again, after a designer has worked on it.

use crate::{engine::*, nodes};
use fyrox::fxhash::{FxHashMap, FxHashSet};

/// Neither tells alone: a node can be renamed or moved, and those of a glTF get new ids whenever it is loaded.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Key {
    /// Nil if another node has it too, as instances that a program has saved do.
    id: Uuid,
    /// From under the root down to the node.
    path: Vec<Step>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Step {
    name: String,
    is_unsaved: bool,
    /// Its place among the siblings that are like it in those two, and how many they are.
    place: u32,
    count: u32,
}

impl Key {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", |step| &step.name)
    }
}

/// A parent, and the name and tag of some of its children.
type Kin<'a> = (Handle<Node>, &'a str, bool);

pub(super) struct Keys<'a> {
    graph: &'a Graph,
    /// Unset for an id that several have.
    ids: FxHashMap<Uuid, Handle<Node>>,
    namesakes: FxHashMap<Kin<'a>, Vec<Handle<Node>>>,
}

impl<'a> Keys<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let mut keys = Self { graph, ids: FxHashMap::default(), namesakes: FxHashMap::default() };
        for node in nodes::in_tree_order(graph, graph.get_root()) {
            keys.ids.entry(graph[node].instance_id().0).and_modify(|holder| *holder = Handle::NONE).or_insert(node);
            keys.namesakes.entry(kin_of(&graph[node])).or_default().push(node);
        }
        keys
    }

    pub fn key(&self, node: Handle<Node>) -> Key {
        let step = |node: Handle<Node>| {
            let kin @ (_, name, is_unsaved) = kin_of(&self.graph[node]);
            let all = &self.namesakes[&kin];
            let place = all.iter().position(|&other| other == node).unwrap_or(0) as u32;
            Step { name: name.to_owned(), is_unsaved, place, count: all.len() as u32 }
        };
        let mut path: Vec<Step> = nodes::lineage(self.graph, node).map(step).collect();
        path.pop();
        path.reverse();
        let id = self.graph[node].instance_id().0;
        Key { id: if self.ids[&id] == node { id } else { Uuid::nil() }, path }
    }

    /// The node for each key, if there still is one. No two get the same.
    pub fn find(&self, keys: &[&Key]) -> Vec<Option<Handle<Node>>> {
        let mut taken: FxHashSet<Handle<Node>> = FxHashSet::default();
        let mut claim = |node: Option<Handle<Node>>| node.filter(|&node| node.is_some() && taken.insert(node));
        let by_id: Vec<Option<Handle<Node>>> = keys.iter().map(|key| claim(self.ids.get(&key.id).copied())).collect();
        keys.iter().zip(by_id).map(|(key, found)| found.or_else(|| claim(self.at_path(key)))).collect()
    }

    /// Where namesakes have become fewer, nothing tells which of them have gone.
    fn at_path(&self, key: &Key) -> Option<Handle<Node>> {
        key.path.iter().try_fold(self.graph.get_root(), |parent, step| {
            let all = self.namesakes.get(&(parent, &*step.name, step.is_unsaved))?;
            all.get(step.place as usize).copied().filter(|_| all.len() >= step.count as usize)
        })
    }
}

fn kin_of(node: &Node) -> Kin<'_> {
    (node.parent(), node.name(), nodes::is_unsaved(node))
}
