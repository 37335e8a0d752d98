//! Laying saved nodes over a level that has just been opened. Nothing that is in play is touched.

use super::{
    changes::reader,
    format::{Blob, Entry, Nodes, Origin, SavedGame},
    keys::{Key, Keys},
    placed::complete,
    recording::{MOST_SLOTS, NODE_REGION},
    renumbering::{renumber, use_up, Moves},
    Placed, Prepared,
};
use crate::{
    engine::*,
    level::{open_prefab, Level, Loaders, StaticCollision},
    nodes,
};
use fyrox::{
    core::pool::PayloadContainer,
    fxhash::{FxHashMap, FxHashSet},
    resource::model::ModelResourceExtension,
    scene::{
        node::container::NodeContainer,
        rigidbody::{RigidBody, RigidBodyType},
        Scene,
    },
};

const MISFIT: &str = "its nodes do not fit together. Load another saved game.";

impl SavedGame {
    /// The error is a cause and its cure.
    pub fn over(self, level: Level, loaders: Loaders) -> Result<Prepared, String> {
        let mut prepared = self.nodes.over(level, loaders, &[])?;
        self.gravity.into_iter().for_each(|gravity| *prepared.level.scene.graph.physics.gravity = gravity);
        Ok(Prepared { resumption: Some(self.resumption), ..prepared })
    }
}

impl Nodes {
    /// The `loose` ones are put under the root, whatever their parents were.
    pub fn over(&self, mut level: Level, loaders: Loaders, loose: &[Handle<Node>]) -> Result<Prepared, String> {
        let reserved = self.reserved()?;
        complete(&mut level);
        StaticCollision::build_all(&mut level.scene.graph);
        let own: Vec<Handle<Node>> = level.scene.graph.pair_iter().map(|(node, _)| node).collect();
        let found = self.find_and_add(&mut level.scene, loaders)?;
        let graph = &mut level.scene.graph;
        let standing = self.entries.iter().zip(&found).filter(|(entry, _)| !entry.is_removed);
        let wanted: Moves = standing.filter_map(|(entry, found)| Some(((*found)?, entry.handle))).collect();
        let removed = self.entries.iter().filter(|entry| entry.is_removed).map(|entry| entry.handle);
        let spent: FxHashSet<Handle<Node>> =
            removed.chain(self.spent.iter().copied()).filter(|handle| handle.is_some()).collect();
        let moves = renumber(graph, wanted, &reserved, &spent);
        let moved = |node: Handle<Node>| moves.get(&node).copied().unwrap_or(node);
        let own: FxHashSet<Handle<Node>> = own.into_iter().map(moved).collect();
        let placed = Placed(nodes::copy_of(graph, |node| own.contains(&node)));

        self.add_made(graph, loaders)?;
        let mut doomed = self.change_all(graph, loaders, loose, &mut level.faults)?;
        let gone = self.entries.iter().zip(found).filter_map(|(entry, found)| found.filter(|_| entry.is_removed));
        doomed.extend(gone.map(moved));
        remove(graph, doomed);
        let unfilled = reserved.into_iter().filter(|&handle| !graph.is_valid_handle(handle));
        let spent: Vec<Handle<Node>> =
            unfilled.chain(spent).filter(|it| placed.0.handle_from_index(it.index()).is_none()).collect();
        use_up(graph, &spent);
        graph.update_hierarchical_data();
        self.entries.iter().filter(|it| it.changes.pose.is_some()).for_each(|it| _ = hold_in_place(graph, it.handle));
        Ok(Prepared { level, placed, resumption: None, has_arrivals: false })
    }

    /// The handles of the nodes that were there.
    fn reserved(&self) -> Result<Vec<Handle<Node>>, String> {
        let reserved: Vec<Handle<Node>> = self.entries.iter().filter(|it| !it.is_removed).map(|it| it.handle).collect();
        let mut slots: FxHashSet<u32> = FxHashSet::default();
        let is_sound = reserved.iter().all(|handle| handle.is_some() && slots.insert(handle.index()))
            && self.entries.iter().map(|entry| &entry.handle).chain(&self.spent).all(|it| it.index() < MOST_SLOTS);
        is_sound.then_some(reserved).ok_or(MISFIT.to_owned())
    }

    /// The node for each entry that comes from the level or from a prefab, under the handle that it has for now.
    fn find_and_add(&self, scene: &mut Scene, loaders: Loaders) -> Result<Vec<Option<Handle<Node>>>, String> {
        let keys = self.entries.iter().filter_map(|entry| match &entry.origin {
            Origin::Level(key) => Some(key),
            _ => None,
        });
        let mut in_level = Keys::of(&scene.graph).find(&keys.collect::<Vec<&Key>>()).into_iter();
        let mut parts: FxHashMap<[Handle<Node>; 2], Handle<Node>> = FxHashMap::default();
        let find = |entry: &Entry| match &entry.origin {
            Origin::Level(_) => Ok(in_level.next().flatten()),
            Origin::Instance(id, path) => {
                let path = loaders.resources.uuid_to_resource_path(*id).unwrap_or_else(|| path.into());
                let prefab = open_prefab(&path, loaders.resources).map_err(|error| format!("it needs {error}"))?;
                let root = prefab.instantiate(scene);
                let members = scene.graph.traverse_iter(root).skip(1);
                parts
                    .extend(members.map(|(member, node)| ([entry.handle, node.original_handle_in_resource()], member)));
                Ok(Some(root))
            }
            Origin::Within(root, original) => Ok(parts.remove(&[*root, *original])),
            Origin::Made(_) => Ok(None),
        };
        self.entries.iter().map(find).collect()
    }

    fn add_made(&self, graph: &mut Graph, loaders: Loaders) -> Result<(), String> {
        for entry in self.entries.iter().filter(|entry| !entry.is_removed) {
            let Origin::Made(Blob(bytes)) = &entry.origin else { continue };
            let mut read = NodeContainer::new_empty();
            reader(bytes, loaders).and_then(|mut visitor| read.visit(NODE_REGION, &mut visitor)).map_err(|_| MISFIT)?;
            graph
                .add_node_at_handle(read.take().filter(|node| node.children().is_empty()).ok_or(MISFIT)?, entry.handle);
        }
        Ok(())
    }

    /// Returns the added nodes whose parents the level no longer has.
    fn change_all(
        &self,
        graph: &mut Graph,
        loaders: Loaders,
        loose: &[Handle<Node>],
        faults: &mut Vec<String>,
    ) -> Result<Vec<Handle<Node>>, String> {
        let mut orphans: Vec<Handle<Node>> = Vec::new();
        for Entry { handle, origin, changes, .. } in self.entries.iter().filter(|entry| !entry.changes.is_empty()) {
            let Ok(node) = graph.try_get_node_mut(*handle) else {
                if let Origin::Level(key) = origin {
                    faults.push(lost(key.name()));
                }
                continue;
            };
            changes.give_to(node, loaders)?;
            match changes.parent.filter(|_| !loose.contains(handle)) {
                Some(parent) if !graph.is_valid_handle(parent) => {
                    faults.push(lost(graph[*handle].name()));
                    orphans.push(*handle);
                }
                Some(parent) if nodes::lineage(graph, parent).all(|above| above != *handle) => {
                    graph.link_nodes(*handle, parent)
                }
                _ => {}
            }
        }
        Ok(orphans)
    }
}

/// A kinematic body that code has placed still waits to be moved there by physics.
fn hold_in_place(graph: &mut Graph, node: Handle<Node>) -> Option<()> {
    let body = graph.try_get_of_type::<RigidBody>(node).ok()?;
    let pose = (body.body_type() == RigidBodyType::KinematicPositionBased).then(|| nodes::pose(graph, node))?;
    graph[node].cast_mut::<RigidBody>()?.set_next_kinematic_position(pose.isometry());
    Some(())
}

fn lost(name: &str) -> String {
    format!("The saved game has \"{name}\", for which the level no longer has a place, so it is left out.")
}

fn remove(graph: &mut Graph, doomed: Vec<Handle<Node>>) {
    let root = graph.get_root();
    for top in doomed.into_iter().filter(|&top| top != root) {
        for node in nodes::in_tree_order(graph, top).collect::<Vec<Handle<Node>>>() {
            StaticCollision::discard(graph, node);
        }
        graph.remove_nodes(&[top]);
    }
}
