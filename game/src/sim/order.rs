//! The order of a tick. It is written only here, for a window, a playtest and a test alike.

use super::{Peer, Simulation};
use crate::{
    control::{self, pawn_at_mut},
    engine::*,
    level::beside_other_pawns,
    math::Vec2,
    nodes, physics,
    script::{Frame, Phase, Predicted, Side, Stage, Tick},
};
use fyrox::scene::graph::GraphUpdateSwitches;
use strum::VariantArray;

/// Whoever gives the controllers their commands from outside the scene.
pub(crate) trait CommandSource {
    /// Whether the tick is not to be played.
    fn is_pausing(&self) -> bool;
    /// Takes in the tick's input, and changes pawn as that asks.
    fn choose_pawns(&mut self, tick: &mut Tick, first_controller: Handle<Node>);
    /// Gives each controller its command, now that scripts have had their say in where its pawn looks.
    fn send_commands(&mut self, tick: &mut Tick);
}

impl Simulation<'_> {
    /// Starts a scene, or takes it up again after a hot reload. Nothing moves.
    pub fn begin(&mut self, is_first_time: bool) {
        self.index.is_resumed |= !is_first_time;
        self.absorb_changes(is_first_time);
        self.seat_controllers();
        control::after_physics(&mut self.tick, None);
        self.index.movers.refresh(&mut self.tick.scene.graph);
    }

    pub fn before_physics(&mut self, source: &mut dyn CommandSource, peer: &mut dyn Peer) {
        self.absorb_new_scripts();
        peer.open_tick(self);
        if !source.is_pausing() {
            self.seat_controllers();
        }
        source.choose_pawns(&mut self.tick, *self.first_controller);
        if source.is_pausing() {
            return;
        }
        self.advance_clock();
        self.absorb_changes(true);
        self.index.physics.stop_runaways(&mut self.tick.scene.graph);
        self.reset_broken_bodies();
        self.warm_up();
        self.tick.shared.environment.clear();
        self.tick.shared.offers.clear();
        self.tick.shared.hulled.clear();
        self.deliver_post();
        self.tick.board.age(&self.tick.scene.graph, self.tick.dt);
        #[cfg(feature = "ai")]
        self.find_paths();
        self.run(Phase::Controllers, Stage::Tick);
        source.send_commands(&mut self.tick);
        peer.give_commands(self);
        control::before_pawns(&mut self.tick, beside_other_pawns);
        for phase in [Phase::Pawns, Phase::Parts, Phase::Weapons] {
            self.run(phase, Stage::Tick);
        }
        control::after_pawns(&mut self.tick);
        peer.before_forecast(self);
        self.tick.shared.solids.forecast(&self.tick.scene.graph, self.tick.dt);
        peer.before_shots(self);
        self.run(Phase::Projectiles, Stage::Tick);
        self.run(Phase::Screens, Stage::Tick);
        self.prepare_physics();
        self.tick.shared.held_machines.hold(&mut self.tick.scene.graph);
        self.index.just_removed.clear();
    }

    #[cfg(feature = "ai")]
    fn find_paths(&mut self) {
        let dt = self.tick.dt;
        if self.tick.shared.planner.wait(dt) {
            let mut ways = self.tick.shared.planner.take_spare_ways();
            self.index.schedule.mark_ways(&self.tick, &mut ways);
            let Tick { scene, shared, .. } = &mut self.tick;
            shared.planner.survey(&shared.solids, ways, |body| crate::level::standing_of(&scene.graph, body));
        }
        let shared = &mut *self.tick.shared;
        shared.planner.work(&shared.solids, dt).into_iter().for_each(|complaint| shared.report(complaint));
    }

    fn prepare_physics(&mut self) {
        let Tick { scene, shared, dt, .. } = &mut self.tick;
        let graph = &mut scene.graph;
        let bodies = self.index.movers.iter().map(|body| (body, !shared.hulled.contains(&body)));
        physics::expose(graph, &shared.solids, &shared.environment, bodies, *dt);
        self.index.physics.before_step(graph, &shared.solids, &shared.awake_pawns, *dt, control::role_of);
        self.index.physics.blows().iter().for_each(|blow| control::take_blow(&mut self.tick, blow));
    }

    pub fn after_physics(&mut self, peer: &mut dyn Peer) {
        self.tick.shared.held_machines.release(&mut self.tick.scene.graph);
        self.index.physics.after_step(self.tick.scene, &self.tick.shared.solids, self.tick.dt);
        self.reset_broken_bodies();
        self.absorb_changes(true);
        peer.after_step(self);
        self.tick.shared.solids.after_physics(&mut self.tick.scene.graph, self.tick.dt);
        self.index.physics.notice_movers(&mut self.tick.scene.graph, &mut self.tick.shared.solids);
        self.tick.shared.signals.deliver();
        for phase in [Phase::Players, Phase::Controllers, Phase::Pawns] {
            self.run(phase, Stage::AfterPhysics);
        }
        peer.after_pawns(self);
        control::after_physics(&mut self.tick, Some(&self.index.physics));
        for phase in [Phase::Parts, Phase::Weapons, Phase::Projectiles, Phase::Screens] {
            self.run(phase, Stage::AfterPhysics);
        }
        self.index.movers.refresh(&mut self.tick.scene.graph);
        self.tick.shared.solids.end_tick();
        peer.close_tick(self);
        self.tick.board.forget_choices();
    }

    /// Plays the next tick for one swept pawn alone, whose command has been given. `step` stands for physics.
    pub fn replay(&mut self, pawn: Handle<Node>, scripts: &Predicted, step: impl FnOnce(&mut Tick)) {
        self.advance_clock();
        let Self { tick, index, .. } = self;
        let run = |tick: &mut Tick, phases: &[Phase], stage: Stage| {
            phases.iter().for_each(|&phase| index.schedule.run_predicted(tick, scripts, phase, stage));
            tick.node = pawn;
        };
        run(tick, &[Phase::Controllers], Stage::Tick);
        control::prepare_pawn(tick, beside_other_pawns);
        run(tick, &[Phase::Pawns, Phase::Parts, Phase::Weapons], Stage::Tick);
        tick.shared.shoves.clear();
        step(tick);
        run(tick, &[Phase::Controllers, Phase::Pawns], Stage::AfterPhysics);
        control::finish_pawn(tick, Some(&index.physics));
        run(tick, &[Phase::Parts, Phase::Weapons], Stage::AfterPhysics);
    }

    /// Has the scripts show the tick that has just ended.
    pub fn present(&mut self) {
        self.showing(|sim| Phase::VARIANTS.iter().for_each(|&phase| sim.run(phase, Stage::Present)));
        self.tick.shared.sketch.replace_in(&mut self.tick.scene.drawing_context.lines);
    }

    /// Has the scripts offer their cameras.
    pub fn direct(&mut self) {
        for &phase in Phase::VARIANTS {
            self.index.schedule.run(&mut self.tick, phase, Stage::Direct);
        }
    }

    /// Has the scripts get ready for a frame.
    pub fn draw(&mut self, frame: Frame) {
        self.showing(|sim| {
            Phase::VARIANTS.iter().for_each(|&phase| sim.index.schedule.run(&mut sim.tick, phase, Stage::Draw(frame)));
        });
    }

    fn showing(&mut self, show: impl FnOnce(&mut Self)) {
        let is_shared = self.tick.shared.standing.side != Side::Alone;
        if is_shared {
            self.absorb_changes(true);
        }
        self.tick.shared.standing.is_showing = true;
        show(self);
        if is_shared {
            self.absorb_changes(true);
        }
        self.tick.shared.standing.is_showing = false;
    }

    fn deliver_post(&mut self) {
        let mut arriving = std::mem::take(&mut self.tick.shared.standing.post.arriving);
        for letter in arriving.iter_mut().filter(|letter| letter.is_for_server && letter.player.is_none()) {
            letter.player = *self.first_controller;
        }
        arriving.retain(|letter| letter.is_for_server || letter.player.is_none() || self.tick.is_here(letter.player));
        self.tick.shared.standing.post.arrived = arriving;
    }

    fn advance_clock(&mut self) {
        self.tick.clock.seconds += f64::from(self.tick.dt);
        self.tick.clock.ticks += 1;
        self.tick.time = self.tick.clock.seconds;
    }

    fn reset_broken_bodies(&mut self) {
        for node in self.index.physics.take_broken() {
            pawn_at_mut(&mut self.tick.scene.graph, node).into_iter().for_each(|pawn| pawn.reset());
            self.tick.report(format!(
                "Node \"{}\": its rigid body's position or velocity became NaN or far too large, so it was reset. \
                Check its velocities and mass, and the forces that scripts give it.",
                nodes::name(self.tick.graph(), node)
            ));
        }
    }

    /// A new body gets its first force a tick late, unless the engine has seen it, and then its collider.
    fn warm_up(&mut self) {
        if !std::mem::take(&mut self.index.has_new_pawn) {
            return;
        }
        // A sound that is left out starts again, and a body that is not has its pose rounded.
        let sounds = self.tick.graph().pair_iter().filter(|(_, node)| node.is_sound()).map(|(sound, _)| sound);
        let still = GraphUpdateSwitches {
            physics: false,
            physics2d: false,
            delete_dead_nodes: false,
            node_overrides: Some(sounds.collect()),
            ..Default::default()
        };
        for _ in 0..2 {
            self.tick.scene.graph.update(Vec2::repeat(1.0), 0.0, still.clone());
        }
        // Until its first step a body has no mass, so an impulse is lost on it. That shows in one that is under way.
        if std::mem::take(&mut self.index.is_resumed) {
            let instant = GraphUpdateSwitches { physics: true, physics_dt: false, ..still };
            self.tick.scene.graph.update(Vec2::repeat(1.0), 0.0, instant);
            self.index.physics.restate_velocities(&mut self.tick.scene.graph);
        }
    }
}
