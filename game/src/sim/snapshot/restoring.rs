use super::{
    properties,
    scripts::{has_gap, match_kinds},
    tree, Snapshot, SnapshotError,
};
use crate::{engine::*, physics::Physics, script::KeptMessage, sim::Simulation};
use fyrox::fxhash::FxHashSet;

impl Simulation<'_> {
    /// Whether a tick must pass first. The engine ends a removed script in the next tick, by its node's handle,
    /// and would cut one that had come back there off from its messages.
    pub fn must_wait_to_restore(&mut self, snapshot: &Snapshot) -> bool {
        self.absorb_changes(true);
        let is_to_come_back = |&node: &Handle<Node>| snapshot.graph.is_valid_handle(node);
        let mut gaps = self.tick.graph().pair_iter().filter(|(_, node)| has_gap(node)).map(|(handle, _)| handle);
        let is_being_ended =
            self.index.just_removed.iter().any(is_to_come_back) || gaps.any(|node| is_to_come_back(&node));
        is_being_ended && snapshot.index_identity == self.index.identity
    }

    /// Call it between two ticks.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        if snapshot.index_identity != self.index.identity {
            return Err(SnapshotError::OtherScene);
        }
        let renewed = restore_nodes(&mut self.tick.scene.graph, &snapshot.graph);
        self.restore_scripts(snapshot, |_| true);
        self.restore_index(snapshot);
        self.index.has_new_pawn |= !renewed.is_empty();
        // A new script works out in `start` what it does not keep, and must then forget what else that did.
        renewed.iter().for_each(|&node| self.index.schedule.restart(&mut self.tick, node));
        let renewed: FxHashSet<Handle<Node>> = renewed.into_iter().collect();
        self.restore_scripts(snapshot, |node| renewed.contains(&node));
        *self.tick.clock = snapshot.clock;
        self.tick.shared.outbox = snapshot.undelivered.iter().filter_map(KeptMessage::message).collect();
        self.tick.shared.signals.clone_from(&snapshot.signals);
        self.tick.board.clone_from(&snapshot.hud);
        Ok(())
    }

    fn restore_scripts(&mut self, snapshot: &Snapshot, is_wanted: impl Fn(Handle<Node>) -> bool) {
        for complaint in snapshot.scripts.restore(&mut self.tick.scene.graph, self.tick.resources, is_wanted) {
            self.tick.report(complaint);
        }
    }

    fn restore_index(&mut self, snapshot: &Snapshot) {
        self.index.changes.try_iter().for_each(drop);
        self.tick.time = snapshot.clock.seconds;
        *self.first_controller = snapshot.first_controller;
        let shared = &mut *self.tick.shared;
        shared.solids.go_back_to(&snapshot.solids);
        shared.roster.clone_from(&snapshot.roster);
        shared.pawns.clone_from(&snapshot.pawns);
        shared.pawn_set = snapshot.pawns.iter().copied().collect();
        shared.awake_pawns.clone_from(&snapshot.awake_pawns);
        shared.environment.clone_from(&snapshot.environment);
        #[cfg(feature = "ai")]
        shared.planner.clone_from(&snapshot.planner);
        self.index.lineup.clone_from(&snapshot.lineup);
        self.index.movers.clone_from(&snapshot.movers);
        self.index.physics = Physics::restored(&mut self.tick.scene.graph, &shared.solids, &snapshot.settled_bodies);
    }
}

/// Returns the nodes that have scripts that were made anew.
fn restore_nodes(graph: &mut Graph, then: &Graph) -> Vec<Handle<Node>> {
    let mut renewed = tree::restore(graph, then);
    for (handle, kept) in then.pair_iter() {
        properties::restore(&mut graph[handle], kept);
        renewed.extend(match_kinds(&mut graph[handle], kept).then_some(handle));
    }
    if *graph.physics.gravity != *then.physics.gravity {
        *graph.physics.gravity = *then.physics.gravity;
    }
    graph.update_hierarchical_data();
    renewed
}
