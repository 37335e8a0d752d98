//! Calling the scripts, phase by phase.

use super::{roster::Place, Kind, Kinds, Phase, Roster, Stage, Tick};
use crate::engine::*;

pub(crate) struct Schedule {
    /// In the order of the phases, as the roster's groups are.
    kinds: Vec<Kind>,
}

impl Schedule {
    pub fn new(kinds: &Kinds) -> Self {
        let mut kinds = kinds.0.clone();
        kinds.sort_by_key(|kind| kind.phase);
        Self { kinds }
    }

    pub fn empty_roster(&self) -> Roster {
        Roster::new(self.kinds.iter().map(|kind| kind.id))
    }

    pub fn knows(&self, kind: Uuid) -> bool {
        self.kinds.iter().any(|known| known.id == kind)
    }

    /// Checks and starts the scripts that are new, and says whether there were any. `is_checked` is off in a reload,
    /// when pawns are no longer where the designer put them.
    pub fn start_new(&self, tick: &mut Tick, is_checked: bool) -> bool {
        let new = std::mem::take(&mut tick.shared.roster.unstarted);
        for &(group, place) in &new {
            let kind = &self.kinds[group];
            tick.with_script_at(place, kind.id, |script, tick| {
                let faults = kind.check(script, place.0, &tick.scene.graph, &tick.shared.solids);
                faults.into_iter().filter(|_| is_checked).for_each(|fault| tick.report(fault.message));
            });
        }
        for &(group, place) in &new {
            self.call(tick, group, place, Stage::Start);
        }
        !new.is_empty()
    }

    /// Starts the scripts of one node again.
    pub fn restart(&self, tick: &mut Tick, node: Handle<Node>) {
        for index in 0..tick.graph().try_get_node(node).map_or(0, |node| node.script_count()) {
            let kind = tick.graph().try_get_node(node).ok().and_then(|node| Some(node.script(index)?.id()));
            if let Some(group) = kind.and_then(|kind| tick.shared.roster.group_of(kind)) {
                self.call(tick, group, (node, index), Stage::Start);
            }
        }
    }

    /// Runs the enabled scripts of a phase, and forgets those that are gone.
    pub fn run(&self, tick: &mut Tick, phase: Phase, stage: Stage) {
        for group in (0..self.kinds.len()).filter(|&group| self.kinds[group].phase == phase) {
            if !tick.shared.roster.groups[group].is_idle_in(stage) {
                self.run_group(tick, group, stage);
            }
        }
    }

    fn run_group(&self, tick: &mut Tick, group: usize, stage: Stage) {
        let mut is_any_gone = false;
        for index in 0..tick.shared.roster.groups[group].places.len() {
            let place = tick.shared.roster.groups[group].places[index];
            let is_disabled = tick.graph().try_get_node(place.0).is_ok_and(|node| !node.is_globally_enabled());
            if !is_disabled && !self.call(tick, group, place, stage) {
                let moved = tick.shared.roster.follow(&tick.scene.graph, group, index);
                is_any_gone |= !moved.is_some_and(|place| self.call(tick, group, place, stage));
            }
        }
        if is_any_gone {
            tick.shared.roster.tidy(&tick.scene.graph, group);
        }
    }

    /// Returns whether the script is still there.
    fn call(&self, tick: &mut Tick, group: usize, place: Place, stage: Stage) -> bool {
        let kind = &self.kinds[group];
        tick.with_script_at(place, kind.id, |script, tick| (kind.run)(script, stage, tick)).is_some()
    }
}
