//! Calling the scripts, phase by phase.

use super::{roster::Place, Kind, Kinds, Phase, Roster, Runs, Stage, Tick};
use crate::{engine::*, nodes, view::Shot};

pub(crate) struct Schedule {
    /// In the order of the phases, as the roster's groups are.
    kinds: Vec<Kind>,
}

/// Each with its group.
pub(crate) struct Predicted(Vec<(usize, Place)>);

impl Schedule {
    pub fn new(kinds: &Kinds) -> Self {
        let mut kinds = kinds.0.clone();
        kinds.sort_by_key(|kind| kind.phase);
        Self { kinds }
    }

    pub fn empty_roster(&self) -> Roster {
        Roster::new(self.kinds.iter().map(|kind| kind.id))
    }

    pub fn kind(&self, id: Uuid) -> Option<&Kind> {
        self.kinds.iter().find(|known| known.id == id)
    }

    pub fn knows(&self, kind: Uuid) -> bool {
        self.kind(kind).is_some()
    }

    /// The scripts of these nodes that a client predicts, in the order in which they run.
    pub fn predicted(&self, graph: &Graph, nodes: impl Iterator<Item = Handle<Node>>) -> Predicted {
        let places = nodes.flat_map(|node| (0..graph[node].script_count()).map(move |index| (node, index)));
        let grouped = places.filter_map(|(node, index)| {
            let id = graph[node].script(index)?.id();
            let is_it = |kind: &Kind| kind.id == id && matches!(kind.runs, Runs::AsUsual | Runs::Everywhere);
            Some((self.kinds.iter().position(is_it)?, (node, index)))
        });
        let mut scripts: Vec<(usize, Place)> = grouped.collect();
        scripts.sort_by_key(|&(group, _)| group);
        Predicted(scripts)
    }

    /// Runs those of one phase.
    pub fn run_predicted(&self, tick: &mut Tick, scripts: &Predicted, phase: Phase, stage: Stage) {
        for &(group, place) in scripts.0.iter().filter(|&&(group, _)| self.kinds[group].phase == phase) {
            if nodes::is_live(tick.graph(), place.0) {
                self.call(tick, group, place, stage);
            }
        }
    }

    /// Checks and starts the scripts that are new, and says whether there were any. `is_checked` is off in a reload,
    /// when pawns are no longer where the designer put them.
    pub fn start_new(&self, tick: &mut Tick, is_checked: bool) -> bool {
        let new = std::mem::take(&mut tick.shared.roster.unstarted);
        for &(group, place) in &new {
            let kind = &self.kinds[group];
            tick.with_script_at(place, kind.id, |script, tick| {
                let faults = kind.check(script, place.0, &tick.scene.graph, &tick.shared.solids, &());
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

    /// Hands a shot to the scripts of its camera, and then to those of each node above that.
    pub fn drive_view(&self, tick: &mut Tick, shot: &mut Shot) {
        let mut node = shot.camera;
        while let Ok(found) = tick.graph().try_get_node(node) {
            let parent = found.parent();
            for index in 0..found.script_count() {
                let id = tick.graph().try_get_node(node).ok().and_then(|node| Some(node.script(index)?.id()));
                if let Some(kind) = id.and_then(|id| tick.shared.roster.group_of(id)).map(|group| &self.kinds[group]) {
                    let mut driven = *shot;
                    tick.with_script_at((node, index), kind.id, |script, tick| {
                        (kind.drive_view)(script, tick, &mut driven)
                    });
                    if driven.view == shot.view || driven.view.is_usable() {
                        *shot = driven;
                    } else {
                        tick.report(format!(
                            "{} \"{}\": it has made a view that cannot be drawn, which is left out. Check its numbers for NaN.",
                            kind.name,
                            nodes::name(tick.graph(), node)
                        ));
                    }
                }
            }
            node = parent;
        }
    }

    /// Adds what the enabled scripts tell path finding.
    #[cfg(feature = "ai")]
    pub fn mark_ways(&self, tick: &Tick, ways: &mut crate::environment::Ways) {
        for (kind, group) in self.kinds.iter().zip(&tick.shared.roster.groups) {
            for &(node, index) in &group.places {
                let enabled = tick.graph().try_get_node(node).ok().filter(|node| node.is_globally_enabled());
                if let Some(script) = enabled.and_then(|node| node.script(index)) {
                    let mut marks = super::Waymarks { node, graph: tick.graph(), solids: tick.solids(), ways };
                    (kind.mark_ways)(script, &mut marks);
                }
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
        let is_choosy = !tick.has_authority() && matches!(stage, Stage::Tick | Stage::AfterPhysics);
        for index in 0..tick.shared.roster.groups[group].places.len() {
            let place = tick.shared.roster.groups[group].places[index];
            let is_left_out = tick.graph().try_get_node(place.0).is_ok_and(|node| {
                !node.is_globally_enabled() || (is_choosy && !runs_on_client(&self.kinds[group], tick, place.0))
            });
            if !is_left_out && !self.call(tick, group, place, stage) {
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

/// The shots of another's pawn come from the server.
fn runs_on_client(kind: &Kind, tick: &Tick, node: Handle<Node>) -> bool {
    let pawn = || nodes::lineage(tick.graph(), node).find(|above| tick.shared.pawn_set.contains(above));
    match kind.runs {
        Runs::AsUsual if kind.phase == Phase::Weapons => pawn() == Some(tick.shared.standing.own_pawn),
        Runs::AsUsual => pawn().is_some(),
        Runs::Everywhere | Runs::Apart => true,
        Runs::OnServer => false,
    }
}
