//! What the engine's physics gets wrong about rigid bodies, put right before and after each of its steps.

mod bodies;
mod mirror;
mod native;
mod seam_filter;
mod takeover;

use crate::{engine::*, sweep::Solids};
use bodies::Bodies;
use takeover::Takeover;

#[derive(Default)]
pub(crate) struct Physics {
    bodies: Bodies,
    takeover: Takeover,
}

impl Physics {
    /// Takes in a node that was added.
    pub fn notice(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.bodies.notice(graph, node);
        self.takeover.notice(graph, node);
    }

    /// Stops the bodies whose velocity physics cannot work with.
    pub fn stop_runaways(&mut self, graph: &mut Graph) {
        self.bodies.stop_runaways(graph);
    }

    /// `is_driven` says whether someone is driving a body.
    pub fn before_step(
        &mut self,
        graph: &mut Graph,
        solids: &Solids,
        dt: f32,
        is_driven: fn(&Graph, Handle<Node>) -> bool,
    ) {
        self.takeover.choose(graph, solids, self.bodies.dynamic(), dt, is_driven);
    }

    pub fn after_step(&mut self, graph: &mut Graph, solids: &Solids, dt: f32) {
        self.bodies.read(graph, dt);
        for (body, pose) in self.takeover.finish(graph, solids, dt) {
            self.bodies.overrule(graph, body, pose);
        }
        self.bodies.settle(graph);
    }

    /// The bodies that have been stopped or put back, as their numbers were no good.
    pub fn take_broken(&mut self) -> Vec<Handle<Node>> {
        std::mem::take(&mut self.bodies.broken)
    }
}
