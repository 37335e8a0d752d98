//! Playing a swept pawn's ticks again, from where the server has it.

use super::{
    easing::{Change, Motion},
    following::Following,
};
use crate::{
    control::{pawn_at_mut, Command},
    engine::*,
    math::Pose,
    net::state::{frame_of, own_nodes, Ids},
    nodes,
    script::{Shove, Tick},
    sim::Simulation,
};

/// What the client's own pawn was given in one tick, and what came of it.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub number: u32,
    pub command: Command,
    /// From a script that is not replayed, such as a jump pad's.
    pub shove: Option<Shove>,
    pub support: Handle<Node>,
    pub has_teleported: bool,
    /// Of a rigid body, with all that had been made good by then.
    pub motion: Option<(Motion, Change)>,
}

pub(super) struct Replay<'a> {
    pub pawn: Handle<Node>,
    /// Where the server has it before the first step, within `base`.
    pub pose: Pose,
    pub base: Handle<Node>,
    pub steps: &'a [Step],
    pub following: &'a Following,
    pub ids: &'a Ids,
}

impl Replay<'_> {
    /// What it has stood on goes the way that it went on the screen. The rest stays where it is.
    pub fn play(&self, sim: &mut Simulation) {
        let graph = sim.tick.graph();
        let supports = self.steps.iter().map(|step| step.support).chain([self.base]);
        let mut platforms: Vec<(Handle<Node>, Pose)> = Vec::new();
        for node in supports.flat_map(|support| nodes::lineage(graph, support)) {
            if self.was_at(node, 0).is_some() && platforms.iter().all(|known| known.0 != node) {
                platforms.insert(0, (node, nodes::pose(graph, node)));
            }
        }
        let scripts = sim.index.schedule.predicted(graph, own_nodes(graph, self.pawn).into_iter());
        let told = (sim.tick.shared.outbox.len(), sim.tick.shared.journal.as_ref().map_or(0, Vec::len));
        sim.tick.shared.standing.is_replaying = true;
        self.rewind(&mut sim.tick, &platforms, self.steps.len());
        let start = frame_of(sim.tick.graph(), self.pawn, self.base) * self.pose;
        put(&mut sim.tick, self.pawn, start);
        for (step, ticks_ago) in self.steps.iter().zip((0..self.steps.len()).rev()) {
            if let Some(pawn) = pawn_at_mut(&mut sim.tick.scene.graph, self.pawn) {
                pawn.be_told(Some(step.command));
                *pawn.shove_mut() = pawn.shove_mut().or(step.shove);
            }
            sim.replay(self.pawn, &scripts, |tick| {
                self.rewind(tick, &platforms, ticks_ago);
                tick.shared.solids.retrace(&tick.scene.graph, self.pawn);
            });
        }
        let shared = &mut *sim.tick.shared;
        shared.standing.is_replaying = false;
        shared.outbox.truncate(told.0);
        shared.journal.iter_mut().for_each(|journal| journal.truncate(told.1));
    }

    fn was_at(&self, node: Handle<Node>, ticks_ago: usize) -> Option<Pose> {
        self.following.tracks.get(&self.ids.id(node).filter(|_| node != self.pawn)?)?.was_at(ticks_ago)
    }

    fn rewind(&self, tick: &mut Tick, platforms: &[(Handle<Node>, Pose)], ticks_ago: usize) {
        for &(node, now) in platforms {
            put(tick, node, self.was_at(node, ticks_ago).filter(|_| ticks_ago > 0).unwrap_or(now));
        }
    }
}

fn put(tick: &mut Tick, node: Handle<Node>, pose: Pose) {
    nodes::set_pose(&mut tick.scene.graph, node, pose);
    let graph = &tick.scene.graph;
    for (body, _) in graph.traverse_iter(node).filter(|(_, node)| node.is_rigid_body()) {
        tick.shared.solids.retrace(graph, body);
    }
}
