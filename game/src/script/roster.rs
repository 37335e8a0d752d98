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

    /// Drops the scripts of a group that are no longer where they were.
    pub(super) fn forget_gone(&mut self, graph: &Graph, group: usize) {
        let Group { kind, places, .. } = &mut self.groups[group];
        let is_gone = |&mut (node, index): &mut Place| {
            let script = graph.try_get_node(node).ok().and_then(|node| node.script(index));
            script.is_none_or(|script| script.id() != *kind)
        };
        for place in places.extract_if(.., is_gone) {
            self.known.remove(&(place, *kind));
        }
    }

    pub(super) fn group_of(&self, kind: Uuid) -> Option<usize> {
        self.groups.iter().position(|group| group.kind == kind)
    }
}
