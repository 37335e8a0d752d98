//! Adding the nodes that the server has.

use crate::{
    engine::*,
    level::{open_prefab, Loaders},
    net::{
        level::is_inside,
        state::Ids,
        wire::{Born, Id, Origin},
    },
    nodes,
    script::Tick,
    sim::copies::{give_changes, node_of_bytes},
};
use fyrox::{
    asset::untyped::UntypedResource,
    graph::NodeHandleMap,
    resource::model::{ModelResource, ModelResourceExtension},
};
use std::{any::TypeId, collections::BTreeMap, path::PathBuf};

/// A client's graph takes in no more nodes than this.
const MOST_NODES: u32 = 1 << 20;

/// The error is a cause and its cure.
pub(super) fn bear(tick: &mut Tick, ids: &mut Ids, loaders: Loaders, group: Vec<Born>) -> Result<(), String> {
    // By the id of their instance and their index in its prefab, until the server names them.
    let mut parts: BTreeMap<(Id, u32), Handle<Node>> = BTreeMap::new();
    let mut made: NodeHandleMap<Node> = NodeHandleMap::default();
    let mut top: Option<Handle<Node>> = None;
    for born in group {
        if ids.node(born.id).is_some() || born.id > u32::MAX / 4 || tick.graph().node_count() > MOST_NODES {
            return Err(format!("the server has sent a node twice, or over {MOST_NODES} of them. Join another."));
        }
        let node = match &born.origin {
            Origin::Instance(id, path) => {
                let root = prefab(Uuid::from_bytes(*id), path, loaders)?.instantiate(tick.scene);
                let under = tick.graph().traverse_iter(root).skip(1);
                parts.extend(under.map(|(it, node)| ((born.id, node.original_handle_in_resource().index()), it)));
                root
            }
            Origin::Within(root, index) => match parts.remove(&(*root, *index)) {
                Some(part) => part,
                None if ids.node(*root).is_none() => continue,
                None => {
                    return Err("the server has other level files: a prefab has other nodes there. Copy it over.".into())
                }
            },
            Origin::Made((index, generation), bytes) => {
                let unreadable = "the server has sent a node that cannot be read. Run the same version on both.";
                let node = tick.scene.graph.add_node(node_of_bytes(bytes, loaders).ok_or(unreadable)?);
                made.insert(Handle::new(*index, *generation), node);
                node
            }
        };
        let graph = &mut tick.scene.graph;
        ids.add(born.id, node);
        top.get_or_insert(node);
        move_under(graph, node, ids.node(born.parent).unwrap_or_default());
        born.place
            .and_then(|place| place.pose())
            .into_iter()
            .for_each(|pose| nodes::set_local_pose(&mut graph[node], pose));
        born.changes.iter().for_each(|bytes| _ = give_changes(&mut graph[node], bytes, loaders));
    }
    let graph = &mut tick.scene.graph;
    made.inner().values().for_each(|&node| made.remap_handles(&mut graph[node], &[TypeId::of::<UntypedResource>()]));
    let unnamed: Vec<Handle<Node>> = parts.into_values().filter(|&part| !nodes::is_unsaved(&graph[part])).collect();
    graph.remove_nodes(&unnamed);
    if let Some(top) = top.filter(|&top| graph.is_valid_handle(top)) {
        graph.update_hierarchical_data_for_descendants(top);
    }
    Ok(())
}

/// Unless that would make a loop.
pub(super) fn move_under(graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
    let is_other = graph.is_valid_handle(parent) && graph[node].parent() != parent;
    if is_other && nodes::lineage(graph, parent).all(|above| above != node) {
        graph.link_nodes(node, parent);
    }
}

/// Only one that this machine has come upon itself, or has in its project.
fn prefab(id: Uuid, path: &str, loaders: Loaders) -> Result<ModelResource, String> {
    let known = loaders.resources.uuid_to_resource_path(id).or_else(|| is_inside(path).then(|| PathBuf::from(path)));
    let lacking = |cause: String| format!("the server has other level files: {cause} Copy its prefabs over.");
    let path = known.ok_or_else(|| lacking("it has added a prefab from outside the project.".to_owned()))?;
    open_prefab(&path, loaders.resources).map_err(|error| lacking(error.to_string()))
}
