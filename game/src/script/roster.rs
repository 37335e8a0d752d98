//! Which nodes have which scripts, so that a tick never searches the scene.

use super::Stage;
use crate::engine::*;
use fyrox::{core::uuid::Uuid, fxhash::FxHashSet};

/// A script, by its node and its place among that node's scripts.
pub(super) type Place = (Handle<Node>, usize);

#[derive(Clone, Default)]
pub(crate) struct Roster {
    pub(super) groups: Vec<Group>,
    known: FxHashSet<(Place, Uuid)>,
    /// Each with the index of its group.
    pub(super) unstarted: Vec<(usize, Place)>,
}

/// The scripts of one kind, in the order in which they came.
#[derive(Clone)]
pub(super) struct Group {
    pub kind: Uuid,
    pub places: Vec<Place>,
    /// A bit for each stage that the kind has no code for.
    idle_stages: u8,
}

impl Group {
    /// A kind with no code before or after physics is still visited once a tick, to forget the scripts that are gone.
    pub fn is_idle_in(&self, stage: Stage) -> bool {
        let is_idle = |stage: Stage| self.idle_stages & stage.bit() != 0;
        let must_be_visited = matches!(stage, Stage::Tick) && is_idle(Stage::AfterPhysics);
        self.places.is_empty() || (is_idle(stage) && !must_be_visited)
    }
}

impl Roster {
    pub(super) fn new(kinds: impl Iterator<Item = Uuid>) -> Self {
        let groups = kinds.map(|kind| Group { kind, places: Vec::new(), idle_stages: 0 }).collect();
        Self { groups, ..Self::default() }
    }

    /// Takes in the scripts of a node that it does not know yet.
    pub fn notice(&mut self, graph: &Graph, handle: Handle<Node>) {
        let Ok(node) = graph.try_get_node(handle) else { return };
        for (index, script) in (0..node.script_count()).filter_map(|index| Some((index, node.script(index)?))) {
            let place = (handle, index);
            let Some(group) = self.group_of(script.id()) else { continue };
            if self.known.insert((place, script.id())) {
                self.groups[group].places.push(place);
                self.unstarted.push((group, place));
            }
        }
    }

    /// Spares later ticks a visit to every script of a kind that does nothing in this stage.
    pub(super) fn skip(&mut self, kind: Uuid, stage: Stage) {
        if let Some(group) = self.group_of(kind) {
            self.groups[group].idle_stages |= stage.bit();
        }
    }

    pub(super) fn places_of(&self, kind: Uuid) -> &[Place] {
        self.group_of(kind).map_or(&[], |group| &self.groups[group].places)
    }

    /// Call it when a node's scripts have changed, before noticing them.
    pub fn tidy_all(&mut self, graph: &Graph) {
        (0..self.groups.len()).for_each(|group| self.tidy(graph, group));
    }

    /// Drops the scripts of a group that are gone.
    pub(super) fn tidy(&mut self, graph: &Graph, group: usize) {
        for index in 0..self.groups[group].places.len() {
            self.follow(graph, group, index);
        }
        let Group { kind, places, .. } = &mut self.groups[group];
        places.retain(|&place| is_at(graph, place, *kind) || !self.known.remove(&(place, *kind)));
    }

    /// Where a group's script now is, as it moves up when an earlier one of its node goes. `None` if it is gone.
    pub(super) fn follow(&mut self, graph: &Graph, group: usize, index: usize) -> Option<Place> {
        let Group { kind, places, .. } = &mut self.groups[group];
        let (node, old) = places[index];
        if !is_at(graph, (node, old), *kind) {
            let is_unclaimed = |&place: &Place| is_at(graph, place, *kind) && self.known.insert((place, *kind));
            places[index] = (0..old).map(|new| (node, new)).find(is_unclaimed)?;
            self.known.remove(&((node, old), *kind));
        }
        Some(places[index])
    }

    pub(super) fn group_of(&self, kind: Uuid) -> Option<usize> {
        self.groups.iter().position(|group| group.kind == kind)
    }
}

fn is_at(graph: &Graph, (node, index): Place, kind: Uuid) -> bool {
    graph.try_get_node(node).ok().and_then(|node| node.script(index)).is_some_and(|script| script.id() == kind)
}
