//! The simulation with all that is round it, for the length of one call from the engine.

use super::{journey::wait_for_assets, Pawnkit};
use crate::{
    camera::Cameras,
    control::View,
    engine::*,
    nodes,
    player::{LocalPlayers, PlayersAtWindow},
    script::{KeptMessage, Tick, Whereabouts},
    sim::{Peer, SceneIndex, Shelf, Simulation, Snapshot, SnapshotError},
};
#[cfg(feature = "net")]
use crate::{
    level::{Loaders, Project},
    net::Bound,
    script::Side,
};
use fyrox::{asset::manager::ResourceManager, plugin::PluginContext};
use fyrox_ui::UiContainer;

/// Scripts divide by the length of a tick, which the engine gives as 0 before the first.
const SHORTEST_TICK: f32 = 1e-6;

#[cfg(not(feature = "net"))]
type Bound<'a> = ();

pub(crate) struct Running<'a> {
    pub sim: Simulation<'a>,
    pub peer: Bound<'a>,
    pub players: &'a mut LocalPlayers,
    pub uis: &'a mut UiContainer,
    cameras: &'a mut Cameras,
    shelf: &'a mut Shelf,
    is_drawn: bool,
}

impl Running<'_> {
    /// Starts a scene, or takes it up again after a hot reload. Nothing moves.
    fn begin(&mut self, is_first_time: bool) {
        self.sim.begin(is_first_time);
        self.seat_players_and_give_pawns();
        self.sim.tick.shared.put_back.clear();
        self.look(0.0);
    }

    /// Returns whether it has added a controller.
    pub fn seat_players(&mut self) -> bool {
        self.players.take_seats(&mut self.sim.tick, *self.sim.first_controller, self.uis)
    }

    fn seat_players_and_give_pawns(&mut self) {
        if self.seat_players() {
            self.sim.begin(true);
            self.seat_players();
        }
    }

    pub(super) fn before_physics(&mut self) {
        self.cameras.undraw(&mut self.sim.tick.scene.graph);
        self.sim.before_physics(&mut PlayersAtWindow { players: self.players, uis: self.uis }, &mut self.peer);
    }

    pub(super) fn after_physics(&mut self) {
        self.sim.after_physics(&mut self.peer);
        if self.sim.tick.is_presented() {
            self.sim.present();
        }
        self.look(self.sim.tick.dt);
        Peer::after_showing(&mut self.peer, &mut self.sim);
        self.players.end_tick(&mut self.sim.tick);
        self.serve_snapshot_requests();
    }

    /// Gets a frame ready that is `share` of the way through the last tick, and returns the first view.
    pub(super) fn draw(&mut self, share: f32) -> Option<View> {
        let sights = self.players.sights(self.sim.tick.graph());
        let views = self.cameras.draw(&mut self.sim, share, &sights);
        self.players.paint(&mut self.sim.tick, &views, self.uis);
        views[0]
    }

    /// Undoes all that drawing has done to the nodes, for whoever is to read or replace them.
    pub fn let_go_of_nodes(&mut self) {
        self.cameras.let_go_of_nodes(&mut self.sim.tick.scene.graph);
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.let_go_of_nodes();
        let snapshot = self.sim.snapshot();
        self.show();
        snapshot
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        self.let_go_of_nodes();
        let restored = self.sim.restore(snapshot);
        self.resume_showing(restored.is_ok());
        restored
    }

    fn serve_snapshot_requests(&mut self) {
        if !self.sim.tick.shared.snapshot_requests.is_empty() {
            self.let_go_of_nodes();
            let has_restored = self.shelf.serve(&mut self.sim);
            self.resume_showing(has_restored);
        }
    }

    fn resume_showing(&mut self, has_jumped: bool) {
        if !has_jumped {
            return self.show();
        }
        self.cameras.cut(&mut self.sim.tick.scene.graph);
        self.players.forget_layouts();
        self.players.leave_seats();
        self.seat_players_and_give_pawns();
        self.look(0.0);
    }

    /// Moves the views on by `dt`.
    fn look(&mut self, dt: f32) {
        let swings = self.cameras.follow(&mut self.sim, |controller| self.players.watcher_of(controller), dt);
        if self.is_drawn && self.sim.tick.is_presented() {
            self.cameras.note_poses(&self.sim, &swings);
        }
        self.show();
    }

    pub(super) fn show(&mut self) {
        if self.sim.tick.is_presented() {
            let graph = &mut self.sim.tick.scene.graph;
            self.cameras.show(graph, &self.players.sights(graph));
        }
    }
}

impl Pawnkit {
    /// Runs `action` on the scene in play. The first time, that starts the scene.
    pub(crate) fn with_running<R>(
        &mut self,
        ctx: &mut PluginContext,
        action: impl FnOnce(&mut Running) -> R,
    ) -> Option<R> {
        self.session.notice_loss();
        let scene = ctx.scenes.try_get_mut(self.session.scene).ok()?;
        let is_new = self.session.started.is_none();
        if is_new {
            self.index_scene(&mut scene.graph, ctx.resource_manager);
        }
        let needs_pawn = self.session.plays_own_scene();
        let unannounced = self.options.unannounced();
        let session = &mut self.session;
        let (index, shared) = session.started.as_mut()?;
        session.early_faults.drain(..).for_each(|fault| shared.report(fault));
        shared.snapshot_requests.append(&mut session.snapshot_requests);
        #[cfg(not(feature = "net"))]
        let peer: Bound = ();
        #[cfg(feature = "net")]
        let peer = {
            shared.standing.side = self.network.side();
            shared.standing.is_in_menu = self.options.has_network_menu;
            shared.whereabouts.can_save &= shared.standing.side != Side::Client;
            self.players.is_shared = shared.standing.side != Side::Alone;
            let project = self.options.project.get_or_insert_with(Project::find);
            let resources = ctx.resource_manager;
            let scripts = ctx.serialization_context;
            let types = ctx.dyn_type_constructors;
            Bound { network: &mut self.network, loaders: Loaders { project, resources, scripts, types } }
        };
        let is_first_time = !std::mem::replace(&mut session.progress.has_begun, true);
        let tick = Tick {
            dt: session.dt.max(SHORTEST_TICK),
            time: session.progress.clock.seconds,
            node: Handle::NONE,
            scene,
            resources: ctx.resource_manager,
            shared,
            clock: &mut session.progress.clock,
            board: &mut session.hud,
        };
        let first_controller = &mut session.progress.first_controller;
        let mut running = Running {
            sim: Simulation {
                tick,
                index,
                first_controller,
                constructors: ctx.serialization_context,
                needs_pawn,
                unannounced,
            },
            peer,
            players: &mut self.players,
            uis: ctx.user_interfaces,
            cameras: &mut session.cameras,
            shelf: &mut session.shelf,
            is_drawn: session.is_drawn,
        };
        if is_new {
            running.begin(is_first_time);
        }
        Some(action(&mut running))
    }

    /// The same for whoever is to read the nodes as the simulation has them.
    pub(super) fn with_nodes_at_rest<R>(
        &mut self,
        ctx: &mut PluginContext,
        action: impl FnOnce(&mut Simulation) -> R,
    ) -> Option<R> {
        self.with_running(ctx, |running| {
            running.let_go_of_nodes();
            let result = action(&mut running.sim);
            running.show();
            result
        })
    }

    fn index_scene(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        if self.options.is_headless || self.scenario.is_some() {
            wait_for_assets(resources);
        }
        self.session.lifeline.get_or_insert_with(|| nodes::comings_and_goings(graph));
        let (index, mut shared) = SceneIndex::new(graph, &self.options.kinds);
        #[cfg(feature = "hot-reload")]
        self.edits.note_placings(graph);
        shared.journal = self.options.keeps_journal.then(|| std::mem::take(&mut self.session.journal));
        let places = self.level_places();
        let can_save = self.session.plays_own_scene();
        shared.whereabouts = Whereabouts {
            level: self.level_key().filter(|_| can_save),
            has_arrivals: self.session.has_arrivals,
            can_save,
            finder: Some(Box::new(move |name| places.find(name))),
        };
        if let Some(saved) = self.session.resumption.take() {
            shared.outbox = saved.undelivered.iter().filter_map(KeptMessage::message).collect();
            shared.signals = saved.signals;
            #[cfg(feature = "ai")]
            saved.paths.into_iter().for_each(|memo| shared.planner.resume(memo));
        }
        shared.is_presented = self.options.is_presented;
        if let Some(earlier) = self.session.earlier.take() {
            shared.succeed(earlier);
        }
        self.session.started = Some((index, shared));
    }
}
