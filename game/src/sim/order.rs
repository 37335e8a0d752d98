//! The order of a tick. It is written only here, for a window, a playtest and a test alike.

use super::Simulation;
use crate::{
    control::{self, pawn_at_mut},
    engine::*,
    level::beside_other_pawns,
    math::Vec2,
    nodes, physics,
    script::{Frame, Phase, Stage, Tick},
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

    pub fn before_physics(&mut self, source: &mut dyn CommandSource) {
        self.absorb_new_scripts();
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
        self.tick.board.age(&self.tick.scene.graph, self.tick.dt);
        self.run(Phase::Controllers, Stage::Tick);
        source.send_commands(&mut self.tick);
        control::before_pawns(&mut self.tick, beside_other_pawns);
        for phase in [Phase::Pawns, Phase::Parts, Phase::Weapons] {
            self.run(phase, Stage::Tick);
        }
        control::after_pawns(&mut self.tick);
        self.tick.shared.solids.forecast(&self.tick.scene.graph, self.tick.dt);
        self.run(Phase::Projectiles, Stage::Tick);
        self.run(Phase::Screens, Stage::Tick);
        self.prepare_physics();
        self.index.just_removed.clear();
    }

    fn prepare_physics(&mut self) {
        let Tick { scene, shared, dt, .. } = &mut self.tick;
        let graph = &mut scene.graph;
        physics::expose(graph, &shared.solids, &shared.environment, self.index.movers.iter(), *dt);
        self.index.physics.before_step(graph, &shared.solids, &shared.awake_pawns, *dt, control::role_of);
        self.index.physics.blows().iter().for_each(|blow| control::take_blow(&mut self.tick, blow));
    }

    pub fn after_physics(&mut self) {
        self.index.physics.after_step(self.tick.scene, &self.tick.shared.solids, self.tick.dt);
        self.reset_broken_bodies();
        self.absorb_changes(true);
        self.tick.shared.solids.after_physics(&mut self.tick.scene.graph, self.tick.dt);
        self.index.physics.notice_movers(&mut self.tick.scene.graph, &mut self.tick.shared.solids);
        self.tick.shared.signals.deliver();
        for phase in [Phase::Players, Phase::Controllers, Phase::Pawns] {
            self.run(phase, Stage::AfterPhysics);
        }
        control::after_physics(&mut self.tick, Some(&self.index.physics));
        for phase in [Phase::Parts, Phase::Weapons, Phase::Projectiles, Phase::Screens] {
            self.run(phase, Stage::AfterPhysics);
        }
        self.index.movers.refresh(&mut self.tick.scene.graph);
        self.tick.shared.solids.end_tick();
        self.tick.board.forget_choices();
    }

    /// Has the scripts show the tick that has just ended.
    pub fn present(&mut self) {
        Phase::VARIANTS.iter().for_each(|&phase| self.run(phase, Stage::Present));
    }

    /// Has the scripts get ready for a frame.
    pub fn draw(&mut self, frame: Frame) {
        for &phase in Phase::VARIANTS {
            self.index.schedule.run(&mut self.tick, phase, Stage::Draw(frame));
        }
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
