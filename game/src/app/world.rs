//! The tick order: input, controllers, pawns, parts, projectiles, physics, view. It is written only here.

use super::desk::Desk;
use crate::{
    control::{self, pawn_at, pawn_at_mut, Eye, Lineup, PlayerController, Smoothing, Swing, View},
    engine::*,
    level::{add_controller, add_travel_pawn, inherit_script_fields, left_out, StaticCollision},
    math::{Angles, Vec2},
    nodes,
    physics::Physics,
    projectile::{Projectile, ShotPool},
    script::{lend, Kinds, Phase, Roster, Shared, Stage, Tick},
};
use fyrox::scene::{
    camera::Camera,
    graph::{event::GraphEvent, GraphUpdateSwitches},
};
use fyrox_ui::UiContainer;
use std::sync::mpsc::{channel, Receiver};

/// The engine has no event for a script added to an old node, so so many nodes are looked at each tick, in turn.
const NODES_REVISITED: u32 = 8;
/// A blending view this near to the pawn's eyes, in m, is about to enter its model.
const INSIDE_OWN_MODEL: f32 = 0.7;

/// What the tick keeps of a scene across a hot reload.
#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Memory {
    pub time: f64,
    pub player: Handle<Node>,
    pub eye: Eye,
    has_begun: bool,
}

/// What it can find out again from the scene.
pub(super) struct Index {
    lineup: Lineup,
    smoothing: Smoothing,
    physics: Physics,
    changes: Receiver<GraphEvent>,
    next_revisit: u32,
    has_new_pawn: bool,
    /// The control rotation before this tick's look.
    looked_from: Option<Angles>,
}

/// One scene in play, for the length of one call from the engine.
pub(super) struct World<'a> {
    pub tick: Tick<'a>,
    pub index: &'a mut Index,
    pub memory: &'a mut Memory,
    pub desk: &'a mut Desk,
    pub uis: &'a mut UiContainer,
    /// Whether a scene with no pawn is given one. A game that loads its own levels may have such scenes.
    pub needs_pawn: bool,
}

impl Index {
    pub fn new(graph: &mut Graph, kinds: &Kinds) -> (Self, Shared) {
        graph.update_hierarchical_data();
        StaticCollision::build_all(graph);
        let (sender, changes) = channel();
        for node in nodes::in_tree_order(graph, graph.get_root()) {
            let _ = sender.send(GraphEvent::Added(node));
        }
        graph.event_broadcaster.subscribe(sender);
        let index = Self {
            lineup: Lineup::default(),
            smoothing: Smoothing::default(),
            physics: Physics::default(),
            changes,
            next_revisit: 0,
            has_new_pawn: false,
            looked_from: None,
        };
        (index, Shared { roster: Roster::new(kinds), aspect: 16.0 / 9.0, kill_height: f32::MIN, ..Shared::default() })
    }
}

impl World<'_> {
    /// Starts a scene, or takes it up again after a hot reload. Nothing moves.
    pub fn begin(&mut self) {
        let is_first_time = !std::mem::replace(&mut self.memory.has_begun, true);
        self.absorb_changes(is_first_time);
        self.seat_players();
        let desk = &mut *self.desk;
        lend(&mut self.tick, self.memory.player, |player: &mut PlayerController, tick| desk.fit_layout(tick, player));
        self.finish_tick(false);
    }

    /// Undoes what the last frame did to the nodes.
    pub fn undraw(&mut self) {
        self.index.smoothing.restore(&mut self.tick.scene.graph);
    }

    pub fn before_physics(&mut self) {
        self.undraw();
        self.revisit_nodes();
        self.absorb_changes(true);
        if !self.desk.menu.is_open {
            self.seat_players();
        }
        let (player, desk, uis) = (self.memory.player, &mut *self.desk, &mut *self.uis);
        self.index.looked_from = lend(&mut self.tick, player, |player: &mut PlayerController, tick| {
            desk.play(tick, player, uis);
            pawn_at(tick.graph(), player.pawn()).map(|pawn| pawn.control_rotation())
        })
        .flatten();
        if self.desk.menu.is_open {
            return;
        }
        self.memory.time += f64::from(self.tick.dt);
        self.absorb_changes(true);
        self.index.physics.stop_runaways(&mut self.tick.scene.graph);
        self.reset_broken_bodies();
        self.warm_up();
        self.tick.shared.air.0.clear();
        self.run(Phase::Controllers, Stage::Tick);
        control::before_pawns(&mut self.tick);
        self.run(Phase::Pawns, Stage::Tick);
        self.run(Phase::Parts, Stage::Tick);
        self.tick.shared.solids.forecast(&self.tick.scene.graph, self.tick.dt);
        self.run(Phase::Projectiles, Stage::Tick);
        self.index.physics.before_step(
            &mut self.tick.scene.graph,
            &self.tick.shared.solids,
            &self.tick.shared.awake_pawns,
            self.tick.dt,
            control::role_of,
        );
    }

    pub fn after_physics(&mut self) {
        self.index.physics.after_step(self.tick.scene, &self.tick.shared.solids, self.tick.dt);
        self.reset_broken_bodies();
        self.absorb_changes(true);
        self.tick.shared.solids.after_physics(&mut self.tick.scene.graph, self.tick.dt);
        self.index.physics.notice_movers(&mut self.tick.scene.graph, &mut self.tick.shared.solids);
        for phase in [Phase::Players, Phase::Controllers, Phase::Pawns] {
            self.run(phase, Stage::AfterPhysics);
        }
        self.finish_tick(true);
        self.tick.shared.solids.end_tick();
    }

    /// Places what is drawn `share` of the way through the last tick, with the mouse look since. Returns the view.
    pub fn draw(&mut self, share: f32) -> Option<View> {
        let graph = &mut self.tick.scene.graph;
        let player = graph.try_get_script_of::<PlayerController>(self.memory.player).ok()?;
        let mut view = player.view_between(share);
        let looking = pawn_at(graph, player.pawn()).filter(|_| !player.is_blending()).and_then(|pawn| {
            let look = Some(self.desk.pending_look(graph, player)).filter(|look| *look != Vec2::zeros())?;
            let pivot = pawn.pivot(graph, player.pawn())? - pawn.velocity() * (self.tick.dt * (1.0 - share));
            Some((*pawn.head, Swing::between(pivot, pawn.control_rotation(), pawn.looked(look))))
        });
        view.pose = looking.map_or(view.pose, |(_, swing)| swing.apply(view.pose));
        self.index.smoothing.displace(graph, share, looking);
        self.show(&view);

        let (ago, pool) = (self.tick.dt * (1.0 - share), self.tick.all::<ShotPool>().next().map(|(pool, _)| pool));
        lend(&mut self.tick, pool.unwrap_or_default(), |pool: &mut ShotPool, tick| pool.draw(tick, &view, ago));
        let (desk, uis) = (&mut *self.desk, &mut *self.uis);
        lend(&mut self.tick, self.memory.player, |player: &mut PlayerController, tick| {
            desk.paint(tick, player, view, uis)
        });
        Some(view)
    }

    fn run(&mut self, phase: Phase, stage: Stage) {
        self.tick.time = self.memory.time;
        Roster::run(&mut self.tick, phase, stage);
        self.absorb_changes(true);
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

    fn finish_tick(&mut self, has_moved: bool) {
        control::after_physics(&mut self.tick, has_moved.then_some(&self.index.physics));
        if has_moved {
            self.run(Phase::Parts, Stage::AfterPhysics);
            self.run(Phase::Projectiles, Stage::AfterPhysics);
        }
        control::note_views(&mut self.tick);
        let (looked_from, widening) = (self.index.looked_from.take(), self.desk.widening());
        let seen = lend(&mut self.tick, self.memory.player, |player: &mut PlayerController, tick| {
            let swing = player.follow(tick, if has_moved { tick.dt } else { 0.0 }, looked_from, widening);
            let pawn = pawn_at(tick.graph(), player.pawn())?;
            let is_inside = (player.view().pose.position - pawn.eye().position).norm() < INSIDE_OWN_MODEL;
            let hidden = if is_inside { *pawn.hidden_from_own_view } else { Handle::NONE };
            Some((player.view(), *pawn.camera, hidden, swing.map(|swing| (*pawn.head, swing))))
        });
        let (seen, graph) = (seen.flatten(), &mut self.tick.scene.graph);
        self.index.smoothing.record(graph, seen.and_then(|seen| seen.3), self.desk.is_drawn);
        if let Some((view, camera, hidden, _)) = seen {
            self.show(&view);
            self.memory.eye.copy_look_of(&mut self.tick.scene.graph, camera);
            self.memory.eye.hide(&mut self.tick.scene.graph, hidden);
        }
    }

    fn show(&mut self, view: &View) {
        let (graph, eye) = (&mut self.tick.scene.graph, &mut self.memory.eye);
        eye.show(graph, view);
        graph.update_hierarchical_data_for_descendants(eye.camera);
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(eye.camera) {
            camera.calculate_matrices(self.desk.devices.screen);
        }
    }

    /// Makes sure that there is a player with a pawn, and lets every controller take and leave pawns.
    fn seat_players(&mut self) {
        if !self.needs_pawn && self.tick.pawns().is_empty() && self.memory.player.is_none() {
            return;
        }
        let (graph, solids) = (&mut self.tick.scene.graph, &self.tick.shared.solids);
        let is_player = |graph: &Graph, node: Handle<Node>| {
            graph
                .try_get_node(node)
                .is_ok_and(|node| node.has_script::<PlayerController>() && node.is_globally_enabled())
        };
        if !is_player(graph, self.memory.player) {
            let found = nodes::in_tree_order(graph, graph.get_root()).find(|&node| is_player(graph, node));
            self.memory.player = found.unwrap_or_else(|| add_controller(graph, solids));
            self.absorb_changes(true);
        }
        let Ok(player) = self.tick.scene.graph.try_get_script_of_mut::<PlayerController>(self.memory.player) else {
            return;
        };
        player.set_has_keyboard(true);
        self.tick.shared.kill_height = *player.kill_height;
        self.run(Phase::Players, Stage::Tick);

        let graph = &mut self.tick.scene.graph;
        if let Some(player) = graph
            .try_get_script_of::<PlayerController>(self.memory.player)
            .ok()
            .filter(|player| player.pawn().is_none())
        {
            let view = self.memory.eye.camera.is_some().then(|| player.view());
            let pawn = add_travel_pawn(graph, &self.tick.shared.solids, view);
            self.absorb_changes(false);
            lend(&mut self.tick, self.memory.player, |player: &mut PlayerController, tick| player.take(tick, pawn));
        }
    }

    /// Takes in the nodes that came and went, and starts their scripts.
    fn absorb_changes(&mut self, is_checked: bool) {
        loop {
            while let Ok(GraphEvent::Added(node) | GraphEvent::Removed(node)) = self.index.changes.try_recv() {
                inherit_script_fields(&mut self.tick.scene.graph, node);
                self.index.physics.notice(&mut self.tick.scene.graph, node);
                self.tick.shared.solids.notice(&self.tick.scene.graph, node);
                left_out(&self.tick.scene.graph, node).for_each(|fault| self.tick.shared.report(fault));
                self.notice_scripts(node);
            }
            self.tick.shared.solids.settle();
            self.index.lineup.settle(&mut self.tick);
            // A script that starts may add more nodes.
            if !Roster::start_new(&mut self.tick, is_checked) {
                break;
            }
        }
    }

    fn notice_scripts(&mut self, node: Handle<Node>) {
        let graph = &mut self.tick.scene.graph;
        self.tick.shared.roster.notice(graph, node);
        self.index.has_new_pawn |= self.index.lineup.notice(graph, node);
        self.index.smoothing.notice(graph, node, graph.try_get_script_of::<Projectile>(node).is_ok());
        if self.memory.eye.camera.is_some() {
            self.memory.eye.notice(graph, node);
        }
    }

    fn revisit_nodes(&mut self) {
        for _ in 0..NODES_REVISITED {
            self.index.next_revisit = (self.index.next_revisit + 1) % self.tick.graph().capacity();
            self.notice_scripts(self.tick.graph().handle_from_index(self.index.next_revisit));
        }
    }

    /// A new body gets its first force a tick late, unless the engine has seen it, and then its collider.
    fn warm_up(&mut self) {
        if std::mem::take(&mut self.index.has_new_pawn) {
            for _ in 0..2 {
                let still = GraphUpdateSwitches {
                    physics: false,
                    physics2d: false,
                    delete_dead_nodes: false,
                    ..Default::default()
                };
                self.tick.scene.graph.update(self.desk.devices.screen, 0.0, still);
            }
        }
    }
}
