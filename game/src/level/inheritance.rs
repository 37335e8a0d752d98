//! The engine passes a prefab's script fields to an instance only if both have as many scripts.
//! So an instance that is given one more would open with every field at its bare default.

use crate::{engine::*, nodes};
use fyrox::{
    asset::untyped::UntypedResource, core::variable::try_inherit_properties, graph::NodeHandleMap, script::Script,
};
use std::any::TypeId;

/// Gives the scripts of a prefab's instance the prefab's fields, except those that were changed on it.
pub(crate) fn inherit_script_fields(graph: &mut Graph, node: Handle<Node>) {
    if has_lost_its_fields(graph, node) {
        take_prefab_fields(graph, node);
    }
}

/// The same for every node, so that the checks and the Inspector see what play will.
pub(crate) fn inherit_all_script_fields(graph: &mut Graph) {
    for index in 0..graph.capacity() {
        inherit_script_fields(graph, graph.handle_from_index(index));
    }
}

/// The same for one node, whether or not the engine has done it already.
pub(crate) fn take_prefab_fields(graph: &mut Graph, node: Handle<Node>) {
    for index in 0..graph.try_get_node(node).map_or(0, |node| node.script_count()) {
        let original = graph[node].script(index).and_then(|script| original_of(graph, node, script.id()));
        if let (Some(script), Some(original)) = (graph[node].script_mut(index), original) {
            inherit(script, &original);
        }
    }
}

/// Calls `look` with the prefab that `node` came from, and with the node there.
fn in_prefab<R>(graph: &Graph, node: Handle<Node>, look: impl FnOnce(&Graph, Handle<Node>) -> Option<R>) -> Option<R> {
    let instance = graph.try_get_node(node).ok().filter(|node| node.script_count() > 0)?;
    let prefab = instance.resource()?;
    let mut state = prefab.state();
    let inner = &state.data()?.get_scene().graph;
    let original = instance.original_handle_in_resource();
    inner.is_valid_handle(original).then(|| look(inner, original))?
}

fn has_lost_its_fields(graph: &Graph, node: Handle<Node>) -> bool {
    let differs = |inner: &Graph, original: Handle<Node>| {
        inner[original].script_count() != graph[node].script_count() || has_lost_its_fields(inner, original)
    };
    in_prefab(graph, node, |inner, original| Some(differs(inner, original))).unwrap_or(false)
}

/// The prefab's script of this kind, with all that it inherits itself, pointing at the instance's nodes.
fn original_of(graph: &Graph, node: Handle<Node>, id: Uuid) -> Option<Script> {
    let mut original = in_prefab(graph, node, |inner, original| {
        let mut script = inner[original].scripts().find(|script| script.id() == id)?.clone();
        original_of(inner, original, id).inspect(|deeper| inherit(&mut script, deeper));
        Some(script)
    })?;
    let is_of_same_prefab = |other: Handle<Node>| graph[other].resource() == graph[node].resource();
    let root = nodes::lineage(graph, node)
        .find(|&ancestor| graph[ancestor].is_resource_instance_root() && is_of_same_prefab(ancestor))?;
    let mut copies = NodeHandleMap::default();
    let members: Vec<Handle<Node>> =
        nodes::in_tree_order(graph, root).filter(|&member| is_of_same_prefab(member)).collect();
    // Backwards, so that the instance's own nodes win over those of another instance under it.
    for member in members.into_iter().rev() {
        copies.insert(graph[member].original_handle_in_resource(), member);
    }
    copies.remap_handles_any(&mut original, graph[node].name(), &[TypeId::of::<UntypedResource>()]);
    Some(original)
}

fn inherit(script: &mut Script, original: &Script) {
    fyrox::core::log::Log::verify(try_inherit_properties(script, original, &[TypeId::of::<UntypedResource>()]));
}
