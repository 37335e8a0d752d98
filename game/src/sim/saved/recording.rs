//! Finding out what play has added, changed and removed.

use super::{
    changes::ScriptKinds,
    format::{Blob, ChangedScript, Changes, Entry, Nodes, Origin, Resumption, SavedGame},
    keys::Keys,
    patches::{handles_in, written},
    Placed,
};
use crate::{control::pawn_holding, engine::*, nodes, script::KeptMessage, sim::Simulation};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::PayloadContainer,
    fxhash::{FxHashMap, FxHashSet},
    resource::model::ModelResource,
    scene::{animation::AnimationPlayer, base::BaseBuilder, node::container::NodeContainer, pivot::PivotBuilder},
    script::Script,
};

/// What looks like a handle with a slot beyond this is none.
pub(super) const MOST_SLOTS: u32 = 1 << 22;
pub(super) const NODE_REGION: &str = "Node";

impl Simulation<'_> {
    /// Call it between two ticks. The error is a cause and its cure.
    pub fn saved_game(&mut self, placed: &Placed) -> Result<SavedGame, String> {
        self.absorb_new_scripts();
        let mut complaints: Vec<String> = Vec::new();
        let mut resumption = Resumption {
            clock: *self.tick.clock,
            first_controller: *self.first_controller,
            undelivered: KeptMessage::all(&self.tick.shared.outbox, "A saved game", &mut complaints),
            signals: self.tick.shared.signals.clone(),
            hud: self.tick.board.clone(),
            #[cfg(feature = "ai")]
            paths: self.tick.shared.planner.memo(&self.tick.shared.solids),
        };
        complaints.into_iter().for_each(|complaint| self.tick.report(complaint));
        let gravity = Some(self.tick.gravity()).filter(|&gravity| gravity != *placed.0.physics.gravity);
        let mut recorder = Recorder::new(self, Some(placed));
        recorder.record(recorder.graph.get_root())?;
        recorder.record_removals();
        let nodes = recorder.finish(handles_in(&mut resumption));
        Ok(SavedGame { nodes, gravity, resumption, ..SavedGame::default() })
    }
}

pub(in crate::sim) struct Recorder<'a> {
    graph: &'a mut Graph,
    resources: &'a ResourceManager,
    kinds: ScriptKinds<'a>,
    /// Without it, every node is taken for one that play has added.
    placed: Option<(&'a Graph, Keys<'a>)>,
    animated: FxHashSet<Handle<Node>>,
    /// For the root of each instance that play has added, its prefab and the nodes of that which have been met.
    instances: FxHashMap<Handle<Node>, (ModelResource, FxHashSet<Handle<Node>>)>,
    /// Holds the copies of nodes that code has made. A copy that is dropped loose ends its original's scripts.
    scratch: Graph,
    entries: Vec<Entry>,
}

impl<'a> Recorder<'a> {
    pub fn new(sim: &'a mut Simulation, placed: Option<&'a Placed>) -> Self {
        let graph = &mut sim.tick.scene.graph;
        let mut scratch = Graph::default();
        scratch.add_node_at_handle(PivotBuilder::new(BaseBuilder::new()).build_node(), graph.get_root());
        Self {
            animated: animated_in_pawns(graph),
            graph,
            resources: sim.tick.resources,
            kinds: ScriptKinds { constructors: sim.constructors, schedule: &sim.index.schedule },
            placed: placed.map(|placed| (&placed.0, Keys::of(&placed.0))),
            instances: FxHashMap::default(),
            scratch,
            entries: Vec::new(),
        }
    }

    /// Takes in `top` and all that is under it.
    pub fn record(&mut self, top: Handle<Node>) -> Result<(), String> {
        let mut waiting = vec![top];
        while let Some(node) = waiting.pop() {
            if !nodes::is_unsaved(&self.graph[node]) {
                let entry = self.entry_of(node).map_err(|error| {
                    let name = self.graph[node].name();
                    format!("a script of \"{name}\" cannot be written ({error}). Register it, and mend its `Visit`.")
                })?;
                self.entries.extend(entry);
                waiting.extend(self.graph[node].children().iter().rev());
            }
        }
        Ok(())
    }

    /// Adds the nodes that the entries, or these `others`, refer to.
    pub fn finish(mut self, others: Vec<Handle<Node>>) -> Nodes {
        self.record_parts_removed();
        let mut known: FxHashSet<Handle<Node>> = self.entries.iter().map(|entry| entry.handle).collect();
        let referred: Vec<Handle<Node>> =
            self.entries.iter_mut().flat_map(|entry| handles_in(entry)).chain(others).collect();
        let in_play = Keys::of(self.graph);
        let mut spent: Vec<Handle<Node>> = Vec::new();
        for handle in referred.into_iter().filter(|&handle| handle.index() < MOST_SLOTS && known.insert(handle)) {
            let key = match &self.placed {
                Some((placed, keys)) if placed.is_valid_handle(handle) => keys.key(handle),
                // A level's collision is there again before the saved game is laid over it.
                Some(_) if self.graph.is_valid_handle(handle) => in_play.key(handle),
                _ => {
                    spent.push(handle);
                    continue;
                }
            };
            self.entries.push(Entry { handle, origin: Origin::Level(key), ..Entry::default() });
        }
        Nodes { entries: self.entries, spent }
    }

    fn entry_of(&mut self, handle: Handle<Node>) -> Result<Option<Entry>, VisitError> {
        let is_animated = self.animated.contains(&handle);
        let compare = |now: &Node, placed: &Node| {
            (Changes::of(now, placed, is_animated), placed.scripts().cloned().collect::<Vec<Script>>())
        };
        let parent = self.graph[handle].parent();
        if let Some((placed, keys)) = self.placed.as_ref().filter(|(placed, _)| placed.is_valid_handle(handle)) {
            let (mut changes, scripts) = compare(&self.graph[handle], &placed[handle]);
            changes.parent = (parent != placed[handle].parent()).then_some(parent);
            changes.scripts = ChangedScript::all(&mut self.graph[handle], scripts, self.kinds)?;
            let entry = |changes: Changes| Entry {
                handle,
                origin: Origin::Level(keys.key(handle)),
                is_removed: false,
                changes,
            };
            return Ok(Some(changes).filter(|changes| !changes.is_empty()).map(entry));
        }
        let from_prefab = self.origin_in_prefab(handle).and_then(|(origin, prefab)| {
            let original = self.graph[handle].original_handle_in_resource();
            let state = prefab.state();
            Some((
                origin,
                compare(&self.graph[handle], state.data_ref()?.get_scene().graph.try_get_node(original).ok()?),
            ))
        });
        let (origin, (mut changes, scripts)) = match from_prefab {
            Some(found) => found,
            None => (
                Origin::Made(whole(self.graph, &mut self.scratch, handle)?),
                compare(&self.graph[handle], &self.graph[handle]),
            ),
        };
        changes.parent = Some(parent);
        changes.scripts = ChangedScript::all(&mut self.graph[handle], scripts, self.kinds)?;
        Ok(Some(Entry { handle, origin, is_removed: false, changes }))
    }

    fn origin_in_prefab(&mut self, handle: Handle<Node>) -> Option<(Origin, ModelResource)> {
        let node = &self.graph[handle];
        let prefab = node.resource().filter(ModelResource::is_ok)?;
        let original = node.original_handle_in_resource();
        if node.is_resource_instance_root() {
            let path = self.resources.resource_path(&prefab)?.to_string_lossy().into_owned();
            self.instances.insert(handle, (prefab.clone(), FxHashSet::from_iter([original])));
            return Some((Origin::Instance(prefab.resource_uuid(), path), prefab));
        }
        let is_its_root = |root: &Handle<Node>| self.instances.get(root).is_some_and(|(other, _)| *other == prefab);
        let root = nodes::lineage(self.graph, handle).find(is_its_root)?;
        // A second one is a copy.
        self.instances.get_mut(&root)?.1.insert(original).then_some((Origin::Within(root, original), prefab))
    }

    fn record_removals(&mut self) {
        let Some((placed, keys)) = &self.placed else { return };
        let is_gone = |node: Handle<Node>| node.is_some() && !self.graph.is_valid_handle(node);
        for (handle, _) in placed.pair_iter().filter(|&(handle, node)| is_gone(handle) && !is_gone(node.parent())) {
            self.entries.push(Entry {
                handle,
                origin: Origin::Level(keys.key(handle)),
                is_removed: true,
                ..Entry::default()
            });
        }
    }

    fn record_parts_removed(&mut self) {
        for (&root, (prefab, met)) in &self.instances {
            let state = prefab.state();
            let all = state.data_ref().into_iter().flat_map(|model| model.get_scene().graph.pair_iter());
            let gone = all.map(|(original, _)| original).filter(|original| !met.contains(original));
            self.entries.extend(gone.map(|it| Entry {
                origin: Origin::Within(root, it),
                is_removed: true,
                ..Entry::default()
            }));
        }
    }
}

pub(super) fn whole(graph: &Graph, scratch: &mut Graph, handle: Handle<Node>) -> Result<Blob, VisitError> {
    // The copy is taken out before the engine remaps it, which would log a warning for each handle in it.
    let mut copy = PivotBuilder::new(BaseBuilder::new()).build_node();
    let take = &mut |_, _, node: &mut Node| std::mem::swap(node, &mut copy);
    graph.copy_node(handle, scratch, true, &mut |_, _| false, &mut |_, _| {}, take);
    let (ticket, stand_in) = scratch.take_reserve(handle);
    scratch.forget_ticket(ticket, stand_in);
    written(NODE_REGION, &mut NodeContainer::new(copy)).map(Blob)
}

/// The animation players of pawns, and the nodes that their clips move. All that is only shown.
fn animated_in_pawns(graph: &Graph) -> FxHashSet<Handle<Node>> {
    let mut animated: FxHashSet<Handle<Node>> = FxHashSet::default();
    for (handle, player) in
        graph.pair_iter().filter_map(|(handle, node)| Some((handle, node.cast::<AnimationPlayer>()?)))
    {
        if pawn_holding(graph, handle).is_some() {
            let bindings = player.animations().iter().flat_map(|clip| clip.track_bindings().values());
            animated.extend(bindings.map(|binding| binding.target()).chain([handle]));
        }
    }
    animated
}
