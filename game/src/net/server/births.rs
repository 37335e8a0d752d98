//! Describing the nodes that play has added.

use crate::{
    control::pawn_holding,
    engine::*,
    net::{
        level::is_inside,
        state::{is_machines_own, Ids},
        wire::{Born, Id, Origin},
    },
    nodes,
    script::Tick,
    sim::copies::{changes_as_bytes, node_as_bytes},
};
use fyrox::{fxhash::FxHashSet, resource::model::ModelResource, script::Script};

pub(super) struct Birth {
    pub node: Handle<Node>,
    pub born: Born,
    /// Its scripts as a client will have them at first.
    pub scripts: Vec<Script>,
}

/// Numbers `top` and all that is new under it, from `next_id`. What is under a pawn has since been changed for show,
/// unless it `is_fresh`.
pub(super) fn describe(
    tick: &mut Tick,
    ids: &mut Ids,
    next_id: &mut Id,
    top: Handle<Node>,
    is_fresh: bool,
) -> Vec<Birth> {
    let mut births: Vec<Birth> = Vec::new();
    let mut parts: FxHashSet<(Id, u32)> = FxHashSet::default();
    let mut waiting = vec![top];
    while let Some(node) = waiting.pop() {
        let graph = tick.graph();
        let found = &graph[node];
        let is_new = ids.id(node).is_none() && !is_machines_own(found);
        let Some(parent) = ids.id(found.parent()).filter(|_| is_new) else { continue };
        let pawn = pawn_holding(graph, node);
        let is_plain = is_fresh || pawn.is_none() || pawn == node;
        let is_in_group = |id: &Id| births.first().is_some_and(|first| *id >= first.born.id);
        let root_of = |prefab: &ModelResource| {
            let is_root = |&it: &Handle<Node>| {
                graph[it].is_resource_instance_root() && graph[it].resource().as_ref() == Some(prefab)
            };
            ids.id(nodes::lineage(graph, node).find(is_root)?).filter(is_in_group)
        };
        let of_prefab = found.resource().filter(ModelResource::is_ok).and_then(|prefab| {
            let original = found.original_handle_in_resource();
            let origin = if found.is_resource_instance_root() {
                let path = tick.resources.resource_path(&prefab)?.to_string_lossy().replace('\\', "/");
                Origin::Instance(
                    prefab.resource_uuid().into_bytes(),
                    if is_inside(&path) { path } else { String::new() },
                )
            } else {
                // A second one is a copy.
                let root = root_of(&prefab).filter(|&root| parts.insert((root, original.index())))?;
                Origin::Within(root, original.index())
            };
            let state = prefab.state();
            let original = state.data_ref()?.get_scene().graph.try_get_node(original).ok()?;
            let has_moved = is_plain && nodes::local_pose(found) != nodes::local_pose(original);
            let place = has_moved.then(|| nodes::local_pose(found).into());
            let changes = is_plain.then(|| changes_as_bytes(found, original)).flatten();
            Some((Born { id: *next_id, parent, origin, place, changes }, original.scripts().cloned().collect()))
        });
        let made = || {
            let origin = Origin::Made((node.index(), node.generation()), node_as_bytes(graph, node)?);
            Ok((Born { id: *next_id, parent, origin, place: None, changes: None }, found.scripts().cloned().collect()))
        };
        match of_prefab.map_or_else(made, Ok::<_, VisitError>) {
            Ok((born, scripts)) => {
                waiting.extend(found.children().iter().rev());
                ids.add(born.id, node);
                *next_id += 1;
                births.push(Birth { node, born, scripts });
            }
            Err(error) => tick.report(format!(
                "Node \"{}\": it cannot be sent to clients ({error}). Register its scripts, and mend their `Visit`.",
                found.name()
            )),
        }
    }
    births
}
