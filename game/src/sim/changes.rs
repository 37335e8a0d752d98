//! Keeping up with the nodes and scripts that come and go.

use super::{Simulation, Unannounced};
use crate::{
    engine::*,
    level::{inherit_script_fields, left_out},
    script::{Phase, Side, Stage},
};
use fyrox::scene::graph::event::GraphEvent;

impl Simulation<'_> {
    /// Runs a phase, and starts the scripts that it adds before the next one.
    pub(super) fn run(&mut self, phase: Phase, stage: Stage) {
        self.index.schedule.run(&mut self.tick, phase, stage);
        self.absorb_changes(true);
    }

    /// Takes in the nodes that came and went, and starts their scripts.
    pub fn absorb_changes(&mut self, is_checked: bool) {
        loop {
            self.notice_changes();
            self.tick.shared.solids.settle();
            self.index.lineup.settle(&mut self.tick);
            // A script that starts may add more nodes.
            if !self.index.schedule.start_new(&mut self.tick, is_checked) {
                break;
            }
        }
    }

    /// The same, and the scripts that were added to old nodes.
    pub(super) fn absorb_new_scripts(&mut self) {
        self.notice_changes();
        let has_own_scripts = self.unannounced == Unannounced::Scripts && self.index.scripts.has_seen_games_own;
        if has_own_scripts || self.unannounced == Unannounced::Anything {
            self.tick.shared.look_at_all();
        }
        let are_all_due = std::mem::take(&mut self.tick.shared.are_all_nodes_due);
        let changed = self.index.scripts.changed_nodes(&self.tick.scene.graph, are_all_due);
        if !changed.is_empty() {
            self.tick.shared.roster.tidy_all(&self.tick.scene.graph);
        }
        changed.into_iter().for_each(|node| self.notice_scripts(node));
        self.absorb_changes(true);
    }

    fn notice_changes(&mut self) {
        while let Ok(change) = self.index.changes.try_recv() {
            let (GraphEvent::Added(node) | GraphEvent::Removed(node)) = change;
            if let GraphEvent::Removed(_) = change {
                self.index.just_removed.push(node);
            }
            let standing = &mut self.tick.shared.standing;
            if standing.side != Side::Alone && (!standing.is_showing || matches!(change, GraphEvent::Removed(_))) {
                standing.changes.push(change);
            }
            inherit_script_fields(&mut self.tick.scene.graph, node);
            self.index.physics.notice(&mut self.tick.scene.graph, node);
            self.tick.shared.solids.notice(&self.tick.scene.graph, node);
            left_out(&self.tick.scene.graph, node).for_each(|fault| self.tick.shared.report(fault));
            self.notice_scripts(node);
        }
    }

    fn notice_scripts(&mut self, handle: Handle<Node>) {
        let graph = &self.tick.scene.graph;
        self.tick.shared.roster.notice(graph, handle);
        self.index.has_new_pawn |= self.index.lineup.notice(graph, handle);
        self.index.movers.notice(graph, handle);
        self.index.scripts.notice(graph, handle);
        let Ok(node) = graph.try_get_node(handle) else { return };
        for script in node.scripts().filter(|script| !self.index.schedule.knows(script.id())) {
            if let Some(complaint) = self.index.scripts.complaint(script, node.name(), self.constructors) {
                self.tick.shared.report(complaint);
            }
        }
    }
}
