use super::{scripts::KeptScripts, Snapshot};
use crate::{nodes, script::KeptMessage, sim::Simulation};

impl Simulation<'_> {
    /// Call it between two ticks. It changes nothing, but reports what it cannot keep.
    pub fn snapshot(&mut self) -> Snapshot {
        self.absorb_new_scripts();
        let mut complaints: Vec<String> = Vec::new();
        let scripts = KeptScripts::of(&mut self.tick.scene.graph, &mut complaints);
        let graph = &self.tick.scene.graph;
        let shared = &*self.tick.shared;
        let snapshot = Snapshot {
            index_identity: self.index.identity,
            clock: *self.tick.clock,
            first_controller: *self.first_controller,
            graph: nodes::copy_of(graph, |_| true),
            scripts,
            settled_bodies: self.index.physics.settled_bodies(graph),
            undelivered: KeptMessage::all(&shared.outbox, "A snapshot", &mut complaints),
            signals: shared.signals.clone(),
            hud: self.tick.board.clone(),
            solids: shared.solids.clone(),
            roster: shared.roster.clone(),
            lineup: self.index.lineup.clone(),
            movers: self.index.movers.clone(),
            pawns: shared.pawns.clone(),
            awake_pawns: shared.awake_pawns.clone(),
            environment: shared.environment.clone(),
            #[cfg(feature = "ai")]
            planner: shared.planner.clone(),
        };
        complaints.into_iter().for_each(|complaint| self.tick.report(complaint));
        snapshot
    }
}
