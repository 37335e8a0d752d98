use super::{scripts::KeptScripts, Snapshot};
use crate::{script::copy_of_message, sim::Simulation};
use fyrox::script::ScriptMessage;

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
            graph: graph.clone_ex(graph.get_root(), true, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0,
            scripts,
            settled_bodies: self.index.physics.settled_bodies(graph),
            undelivered: copy_messages(&shared.outbox, &mut complaints),
            solids: shared.solids.clone(),
            roster: shared.roster.clone(),
            lineup: self.index.lineup.clone(),
            movers: self.index.movers.clone(),
            pawns: shared.pawns.clone(),
            awake_pawns: shared.awake_pawns.clone(),
            environment: shared.environment.clone(),
        };
        complaints.into_iter().for_each(|complaint| self.tick.report(complaint));
        snapshot
    }
}

fn copy_messages(messages: &[ScriptMessage], complaints: &mut Vec<String>) -> Vec<ScriptMessage> {
    let copy = |message: &ScriptMessage| {
        copy_of_message(message).or_else(|| {
            complaints.push(format!(
                "A snapshot cannot keep the message {:?}, which was still on its way. \
                Send it from `tick`, which has it delivered in the same tick.",
                message.payload
            ));
            None
        })
    };
    messages.iter().filter_map(copy).collect()
}
