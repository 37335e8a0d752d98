//! The work round each of the engine's steps, in its order.

use super::{
    bodies::{Bodies, SettledBodies},
    engine_contacts::engine_contacts,
    role::RoleOf,
    takeover::Takeover,
    yielding::{Blow, Yielding},
};
use crate::{
    collide::{Contact, Solids},
    engine::*,
};
use fyrox::scene::Scene;

#[derive(Default)]
pub(crate) struct Physics {
    bodies: Bodies,
    takeover: Takeover,
    yielding: Yielding,
}

impl Physics {
    /// For a scene that has just been put back as it was in a snapshot.
    pub fn restored(graph: &mut Graph, solids: &Solids, settled: &SettledBodies) -> Self {
        let mut physics = Self::default();
        let all: Vec<Handle<Node>> = crate::nodes::in_tree_order(graph, graph.get_root()).collect();
        all.into_iter().for_each(|node| physics.notice(graph, node));
        solids.movers().for_each(|solid| physics.bodies.notice(graph, solid.body(), true));
        physics.bodies.put_back(graph, settled);
        physics
    }

    pub fn settled_bodies(&self, graph: &Graph) -> SettledBodies {
        self.bodies.settled(graph)
    }

    /// Takes in a node that was added.
    pub fn notice(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.bodies.notice(graph, node, false);
        self.takeover.notice(graph, node);
    }

    /// Takes in the static bodies that have begun to move.
    pub fn notice_movers(&mut self, graph: &mut Graph, solids: &mut Solids) {
        solids.take_stirred().for_each(|body| self.bodies.notice(graph, body, true));
    }

    /// Stops the bodies whose velocity physics cannot work with.
    pub fn stop_runaways(&mut self, graph: &mut Graph) {
        self.bodies.stop_runaways(graph);
    }

    /// Tells physics the velocities that the nodes have, whatever it has made of them.
    pub fn restate_velocities(&self, graph: &mut Graph) {
        self.bodies.restate_velocities(graph);
    }

    pub fn before_step(
        &mut self,
        graph: &mut Graph,
        solids: &Solids,
        awake_pawns: &[Handle<Node>],
        dt: f32,
        role_of: RoleOf,
    ) {
        self.bodies.before_step(graph);
        self.yielding.before_step(graph, solids, dt);
        self.takeover.choose(graph, solids, awake_pawns, dt, role_of);
    }

    /// What dynamic bodies do to swept pawns in the coming step.
    pub fn blows(&self) -> &[Blow] {
        &self.yielding.blows
    }

    pub fn after_step(&mut self, scene: &mut Scene, solids: &Solids, dt: f32) {
        if !*scene.enabled || !*scene.graph.physics.enabled {
            self.yielding.give_back(&mut scene.graph);
            return self.takeover.call_off(&mut scene.graph);
        }
        let graph = &mut scene.graph;
        self.bodies.read(graph, dt);
        self.takeover.free_the_caught(graph, solids, &self.bodies.moved, dt);
        for (body, pose) in self.takeover.finish(graph, solids, &self.bodies.placed, dt) {
            self.bodies.overrule(graph, body, pose);
        }
        self.yielding.give_back(graph);
        self.bodies.settle(graph);
    }

    /// What a pawn's body pressed on in the last step.
    pub fn contacts<'a>(&'a self, graph: &'a Graph, pawn: Handle<Node>) -> impl Iterator<Item = Contact> + 'a {
        let touches = self.takeover.mirror.touches.iter();
        let mirrored = touches.filter(move |(node, _)| *node == pawn).map(|(_, contact)| *contact);
        let is_the_engines = !self.takeover.has(pawn);
        mirrored.chain(engine_contacts(graph, pawn).take_while(move |_| is_the_engines))
    }

    /// The bodies that have been stopped or put back, as their numbers were no good.
    pub fn take_broken(&mut self) -> Vec<Handle<Node>> {
        std::mem::take(&mut self.bodies.broken)
    }
}
