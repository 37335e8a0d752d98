//! Which nodes have which scripts, so that a tick never searches the scene.

use super::{Kind, Kinds, Part, Phase, Tick};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{Script, ScriptTrait},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Start,
    Tick,
    AfterPhysics,
}

/// A script, by its node and its place among that node's scripts.
type Place = (Handle<Node>, usize);

#[derive(Default)]
pub(crate) struct Roster {
    /// In the order of the phases.
    by_kind: Vec<(Kind, Vec<Place>)>,
    known: FxHashSet<(Place, Uuid)>,
    unstarted: Vec<(Kind, Place)>,
    /// The stages that a kind has no code for.
    skipped: Vec<(Uuid, Stage)>,
}

impl Roster {
    pub fn new(kinds: &Kinds) -> Self {
        let mut by_kind: Vec<(Kind, Vec<Place>)> = kinds.0.iter().map(|&kind| (kind, Vec::new())).collect();
        by_kind.sort_by_key(|(kind, _)| kind.phase);
        Self { by_kind, ..Self::default() }
    }

    /// Takes in the scripts of a node that it does not know yet.
    pub fn notice(&mut self, graph: &Graph, handle: Handle<Node>) {
        let Ok(node) = graph.try_get_node(handle) else { return };
        for (index, script) in (0..node.script_count()).filter_map(|index| Some((index, node.script(index)?))) {
            let (place, id) = ((handle, index), script.id());
            if let Some((kind, places)) = self.by_kind.iter_mut().find(|(kind, _)| kind.id == id) {
                if self.known.insert((place, id)) {
                    places.push(place);
                    self.unstarted.push((*kind, place));
                }
            }
        }
    }

    /// Spares later ticks a visit to every script of a kind that does nothing in this stage.
    pub fn skip(&mut self, kind: Uuid, stage: Stage) {
        if !self.skipped.contains(&(kind, stage)) {
            self.skipped.push((kind, stage));
        }
    }

    pub fn all<'a, T: Part>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (Handle<Node>, &'a T)> {
        let id = T::type_uuid();
        let places = self.by_kind.iter().find(|(kind, _)| kind.id == id).map_or(&[][..], |(_, places)| places);
        places.iter().filter_map(|&(handle, index)| {
            let node = graph.try_get_node(handle).ok().filter(|node| node.is_globally_enabled())?;
            Some((handle, node.script(index)?.cast()?))
        })
    }

    /// Checks and starts the scripts that are new, and says whether there were any. `is_checked` is off in a reload,
    /// when pawns are no longer where the designer put them.
    pub fn start_new(tick: &mut Tick, is_checked: bool) -> bool {
        let new = std::mem::take(&mut tick.shared.roster.unstarted);
        let any = !new.is_empty();
        for &(kind, place) in &new {
            with_script(tick, place, kind.id, |script, tick| {
                let faults = kind.check(script, place.0, &tick.scene.graph, &tick.shared.solids);
                faults.into_iter().filter(|_| is_checked).for_each(|fault| tick.report(fault.message));
            });
        }
        for (kind, place) in new {
            with_script(tick, place, kind.id, |script, tick| (kind.run)(script, Stage::Start, tick));
        }

        any
    }

    /// Runs the enabled scripts of a phase, and forgets those that are gone.
    pub fn run(tick: &mut Tick, phase: Phase, stage: Stage) {
        for group in 0..tick.shared.roster.by_kind.len() {
            let Roster { by_kind, skipped, .. } = &tick.shared.roster;
            let (kind, count, mut any_gone) = (by_kind[group].0, by_kind[group].1.len(), false);
            // A kind with no code in either stage is still visited once a tick, to forget the scripts that are gone.
            let is_skipped = |stage: Stage| skipped.contains(&(kind.id, stage));
            if kind.phase != phase
                || count == 0
                || (is_skipped(stage) && (stage != Stage::Tick || !is_skipped(Stage::AfterPhysics)))
            {
                continue;
            }
            for index in 0..count {
                let place = tick.shared.roster.by_kind[group].1[index];
                if tick.graph().try_get_node(place.0).is_ok_and(|node| !node.is_globally_enabled()) {
                    continue;
                }
                if with_script(tick, place, kind.id, |script, tick| (kind.run)(script, stage, tick)).is_none() {
                    any_gone = tick.shared.roster.known.remove(&(place, kind.id));
                }
            }
            if any_gone {
                let Roster { by_kind, known, .. } = &mut tick.shared.roster;
                by_kind[group].1.retain(|&place| known.contains(&(place, kind.id)));
            }
        }
    }
}

/// Runs `action` on a node's script `T`, which may use the whole scene meanwhile.
pub(crate) fn lend<T: Part, R>(
    tick: &mut Tick,
    node: Handle<Node>,
    action: impl FnOnce(&mut T, &mut Tick) -> R,
) -> Option<R> {
    let found = tick.graph().try_get_node(node).ok()?;
    let index = (0..found.script_count())
        .find(|&index| found.script(index).is_some_and(|script| script.cast::<T>().is_some()))?;
    with_script(tick, (node, index), T::type_uuid(), |script, tick| Some(action(script.cast_mut()?, tick)))?
}

fn with_script<R>(
    tick: &mut Tick,
    (node, index): Place,
    id: Uuid,
    action: impl FnOnce(&mut Script, &mut Tick) -> R,
) -> Option<R> {
    let slot = tick.scene.graph.try_get_node_mut(node).ok()?.script_mut(index).filter(|script| script.id() == id)?;
    let mut script = std::mem::replace(slot, Script::new(StandIn));
    let caller = std::mem::replace(&mut tick.node, node);
    let result = action(&mut script, tick);
    tick.node = caller;
    if let Some(slot) = tick.scene.graph.try_get_node_mut(node).ok().and_then(|node| node.script_mut(index)) {
        *slot = script;
    }
    Some(result)
}

/// Keeps a script's place while it runs. It has no size, so it costs no allocation.
#[derive(Clone, ComponentProvider, Debug, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "5b0f3c1e-7a52-4d0b-9a64-0c1d6f2e8b17")]
struct StandIn;

impl ScriptTrait for StandIn {}
