//! Doing to an instance what a save did to its prefab. Nodes keep their handles, and scripts their state.

use super::{
    fields::{self, Merge},
    placing::{keeps_its_place, Placings},
};
use crate::{engine::*, nodes, script::add_script};
use fyrox::{
    asset::untyped::UntypedResource,
    core::variable::mark_inheritable_properties_non_modified,
    fxhash::{FxHashMap, FxHashSet},
    graph::{NodeHandleMap, NodeMapping, PrefabData, SceneGraphNode},
    resource::model::{ModelResource, ModelResourceExtension},
    script::Script,
};
use std::any::TypeId;

/// A prefab before and after a save.
pub(super) struct Revision<'a> {
    prefab: &'a ModelResource,
    pub before: &'a Graph,
    pub after: &'a Graph,
    /// The old handle of each node that was there before.
    earlier: FxHashMap<Handle<Node>, Handle<Node>>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub changed: Vec<Handle<Node>>,
    /// Nodes came, went or moved, so what scripts have measured of them no longer holds.
    pub is_reshaped: bool,
}

/// The nodes of one instance, by their handles in the prefab before the save and after it.
struct Copies {
    before: NodeHandleMap<Node>,
    after: NodeHandleMap<Node>,
}

impl<'a> Revision<'a> {
    pub fn new(prefab: &'a ModelResource, before: &'a Graph, after: &'a Graph) -> Self {
        let mut unmatched: FxHashMap<&str, Vec<Handle<Node>>> = FxHashMap::default();
        for old in nodes::in_tree_order(before, before.get_root()).skip(1) {
            unmatched.entry(before[old].name()).or_default().insert(0, old);
        }
        let mapping = prefab.data_ref().mapping();
        let mut earlier_of = |new: Handle<Node>| match mapping {
            NodeMapping::UseNames => unmatched.get_mut(after[new].name())?.pop(),
            NodeMapping::UseHandles => (before.is_valid_handle(new) && new != before.get_root()).then_some(new),
        };
        let pairs =
            nodes::in_tree_order(after, after.get_root()).skip(1).filter_map(|new| Some((new, earlier_of(new)?)));
        let earlier = pairs.chain([(after.get_root(), before.get_root())]).collect();
        Self { prefab, before, after, earlier }
    }

    pub fn instances_in(&self, graph: &Graph) -> Vec<Handle<Node>> {
        let roots = graph.pair_iter().filter(|(_, node)| node.is_resource_instance_root() && self.is_source_of(node));
        roots.map(|(root, _)| root).collect()
    }

    pub fn apply(&self, graph: &mut Graph, root: Handle<Node>, placings: &Placings) -> Outcome {
        let mut outcome = Outcome::default();
        if !graph.is_valid_handle(root) {
            return outcome;
        }
        let mut copies = Copies { before: self.members(graph, root), after: NodeHandleMap::default() };
        for new in nodes::in_tree_order(self.after, self.after.get_root()) {
            self.place_node(graph, new, &mut copies, &mut outcome);
        }
        self.remove_lost_nodes(graph, &copies, &mut outcome);
        outcome.is_reshaped = !outcome.changed.is_empty();
        for new in nodes::in_tree_order(self.after, self.after.get_root()) {
            if let Some(own) = copy_in(&copies.after, new).filter(|&own| graph.is_valid_handle(own)) {
                let before = self.earlier.get(&new).map(|&old| as_in_instance(&self.before[old], &copies.before));
                let after = as_in_instance(&self.after[new], &copies.after);
                let merge =
                    Merge { pinned: placings.pinned(own), keeps_place: keeps_its_place(&graph[own]) || own == root };
                revise_node(graph, own, (before.as_ref(), &after), &merge, &mut outcome);
            }
        }
        outcome
    }

    fn is_source_of(&self, node: &Node) -> bool {
        node.resource().as_ref() == Some(self.prefab)
    }

    /// Without those of another instance that hangs under it.
    fn members(&self, graph: &Graph, root: Handle<Node>) -> NodeHandleMap<Node> {
        let mut members = NodeHandleMap::default();
        let mut waiting: Vec<Handle<Node>> = vec![root];
        while let Some(handle) = waiting.pop() {
            let node = &graph[handle];
            if self.is_source_of(node) {
                if node.is_resource_instance_root() && handle != root {
                    continue;
                }
                members.insert(node.original_handle_in_resource(), handle);
            }
            waiting.extend(node.children());
        }
        members
    }

    /// Finds or adds the instance's copy of `new`, under the copy of its parent. One that play has removed stays gone.
    fn place_node(&self, graph: &mut Graph, new: Handle<Node>, copies: &mut Copies, outcome: &mut Outcome) {
        let parent = copy_in(&copies.after, self.after[new].parent());
        let old = self.earlier.get(&new).copied();
        let own = match old {
            Some(old) => copy_in(&copies.before, old),
            None => parent.map(|_| self.add_copy(graph, new)),
        };
        let Some(own) = own else { return };
        copies.after.insert(new, own);
        graph[own].set_original_handle_in_resource(new);
        let has_same_parent = old.is_some_and(|old| copy_in(&copies.before, self.before[old].parent()) == parent);
        if let Some(parent) =
            parent.filter(|&parent| !has_same_parent && nodes::lineage(graph, parent).all(|above| above != own))
        {
            graph.link_nodes(own, parent);
            outcome.changed.push(own);
        }
        if graph[own].id() != self.after[new].id() {
            change_type(graph, own, &self.after[new]);
            outcome.changed.push(own);
        }
    }

    fn add_copy(&self, graph: &mut Graph, new: Handle<Node>) -> Handle<Node> {
        let model = self.prefab.data_ref();
        let (copy, _) = ModelResource::instantiate_from(self.prefab.clone(), &model, new, graph, &mut |_, _| {});
        // Each child has its own turn, as some may be in the instance already.
        let children = graph[copy].children().to_vec();
        graph.remove_nodes(&children);
        copy
    }

    fn remove_lost_nodes(&self, graph: &mut Graph, copies: &Copies, outcome: &mut Outcome) {
        let kept: FxHashSet<Handle<Node>> = copies.after.inner().values().copied().collect();
        let members =
            nodes::in_tree_order(self.before, self.before.get_root()).filter_map(|old| copy_in(&copies.before, old));
        for lost in members.filter(|own| !kept.contains(own)) {
            if let Ok(node) = graph.try_get_node(lost) {
                outcome.changed.push(node.parent());
                graph.remove_node(lost);
            }
        }
    }
}

/// Physics forgets a collider that is unlinked.
pub(super) fn link_again(graph: &mut Graph, node: Handle<Node>) {
    let parent = graph[node].parent();
    if let Some(place) = graph.try_get_node(parent).ok().and_then(|parent| parent.child_position(node)) {
        graph.link_nodes(node, parent);
        graph[parent].set_child_position(node, place);
    }
}

fn copy_in(copies: &NodeHandleMap<Node>, original: Handle<Node>) -> Option<Handle<Node>> {
    copies.inner().get(&original).copied()
}

/// A prefab's node with its fields pointing at the instance's nodes, so that it can be compared and copied from.
fn as_in_instance(original: &Node, copies: &NodeHandleMap<Node>) -> Node {
    let mut node = original.clone();
    copies.remap_handles(&mut node, &[TypeId::of::<UntypedResource>()]);
    mark_inheritable_properties_non_modified(&mut node, &[TypeId::of::<UntypedResource>()]);
    node
}

fn change_type(graph: &mut Graph, own: Handle<Node>, model: &Node) {
    let mut replacement = model.clone();
    mark_inheritable_properties_non_modified(&mut replacement, &[TypeId::of::<UntypedResource>()]);
    std::mem::swap(&mut **replacement, &mut **graph[own]);
    let mut old = std::mem::replace(&mut graph[own], replacement);
    old.on_removed_from_graph(graph);
    graph[own].children().to_vec().into_iter().for_each(|child| link_again(graph, child));
}

fn revise_node(
    graph: &mut Graph,
    own: Handle<Node>,
    prefab: (Option<&Node>, &Node),
    merge: &Merge,
    outcome: &mut Outcome,
) {
    let (before, after) = prefab;
    let node = &mut graph[own];
    if before.is_some_and(|before| before.name() == node.name()) {
        node.set_name(after.name());
    }
    let mut changed = merge.node(node, before, after);
    changed.add(revise_scripts(node, before, after));
    outcome.changed.extend(changed.is_any.then_some(own));
    outcome.is_reshaped |= changed.is_reshaping;
}

fn revise_scripts(node: &mut Node, before: Option<&Node>, after: &Node) -> fields::Changed {
    let mut changed = fields::Changed::default();
    for (place, script) in scripts_with_places(after) {
        let old = before.and_then(|before| before.script(index_of(before, place)?));
        match index_of(node, place).and_then(|index| node.script_mut(index)) {
            Some(own) => changed.add(fields::merge_script(own, old, script)),
            None if old.is_none() => add_script(node, script.clone()),
            None => {}
        }
    }
    let lost = before.into_iter().flat_map(scripts_with_places).filter(|&(place, _)| index_of(after, place).is_none());
    let indices: Vec<usize> = lost.filter_map(|(place, _)| index_of(node, place)).collect();
    indices.into_iter().for_each(|index| node.remove_script(index));
    changed
}

/// A script's kind, and how many of that kind come before it on its node.
type Place = (Uuid, usize);

fn scripts_with_places(node: &Node) -> impl Iterator<Item = (Place, &Script)> {
    node.scripts().enumerate().map(move |(index, script)| {
        let alike = node.scripts().take(index).filter(|other| other.id() == script.id());
        ((script.id(), alike.count()), script)
    })
}

fn index_of(node: &Node, (id, earlier): Place) -> Option<usize> {
    (0..node.script_count()).filter(|&index| node.script(index).is_some_and(|script| script.id() == id)).nth(earlier)
}
