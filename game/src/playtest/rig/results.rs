use super::{engine_loop::NO_SCENE, Rig};
use crate::{
    collide::Solids,
    control::{pawn_at, pawn_at_mut, Cursor, Pawn, PlayerController, View, MOST_PLAYERS},
    engine::*,
    math::{Angles, Pose, Vec3},
    nodes,
    playtest::{find_node, window_cameras},
    script::{Event, EventKind},
    ui::Panel,
};
use fyrox::{engine::Engine, scene::Scene};

/// Looking at the result.
impl Rig {
    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.rate
    }

    /// The seconds played.
    pub fn time(&self) -> f32 {
        self.kit().session.progress.clock.seconds as f32
    }

    /// The engine.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The scene.
    #[track_caller]
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.kit_mut().session.shared_mut().into_iter().for_each(|shared| shared.look_at_all());
        self.scene_for_scripts()
    }

    /// For changes that the kit would notice by itself.
    #[track_caller]
    fn scene_for_scripts(&mut self) -> &mut Scene {
        self.kit_mut().session.is_own_scene_spare = false;
        let scene = self.kit().session.scene;
        self.engine.scenes.try_get_mut(scene).expect(NO_SCENE)
    }

    /// The scene's nodes.
    #[track_caller]
    pub fn graph(&self) -> &Graph {
        &self.engine.scenes.try_get(self.kit().session.scene).expect(NO_SCENE).graph
    }

    /// The scene's nodes, to change.
    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.scene_mut().graph
    }

    /// The scene's colliders, once it has started.
    #[track_caller]
    pub fn solids(&self) -> &Solids {
        self.kit().solids().expect("call `start` first")
    }

    /// The node of this name, or `name/descendant`.
    #[track_caller]
    pub fn find(&self, path: &str) -> Handle<Node> {
        find_node(self.graph(), self.graph().get_root(), path).unwrap_or_else(|| panic!("there is no node {path:?}"))
    }

    /// A node's script.
    #[track_caller]
    pub fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> &T {
        self.graph().try_get_script_of(node).unwrap_or_else(|error| panic!("{error}"))
    }

    /// A node's script, to change.
    #[track_caller]
    pub fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.scene_for_scripts().graph.try_get_script_of_mut(node).unwrap_or_else(|error| panic!("{error}"))
    }

    /// A node's `Pawn`.
    #[track_caller]
    pub fn pawn(&self, node: Handle<Node>) -> &Pawn {
        pawn_at(self.graph(), node).expect("the node is not a pawn")
    }

    /// A node's `Pawn`, to change.
    #[track_caller]
    pub fn pawn_mut(&mut self, node: Handle<Node>) -> &mut Pawn {
        pawn_at_mut(&mut self.scene_for_scripts().graph, node).expect("the node is not a pawn")
    }

    /// Where a node is in the world.
    #[track_caller]
    pub fn pose(&self, node: Handle<Node>) -> Pose {
        assert!(self.graph().is_valid_handle(node), "the node {node} is gone");
        nodes::pose(self.graph(), node)
    }

    /// The position of [`Self::pose`].
    #[track_caller]
    pub fn position(&self, node: Handle<Node>) -> Vec3 {
        self.pose(node).position
    }

    /// The angles of [`Self::pose`].
    #[track_caller]
    pub fn angles(&self, node: Handle<Node>) -> Angles {
        self.pose(node).angles()
    }

    /// The velocity of a dynamic body or a pawn.
    #[track_caller]
    pub fn velocity(&self, node: Handle<Node>) -> Vec3 {
        nodes::dynamic_body(self.graph(), node).map_or_else(|| self.pawn(node).velocity(), |body| body.lin_vel())
    }

    /// The node of the player's controller.
    pub fn player(&self) -> Handle<Node> {
        self.kit().player()
    }

    /// The node of the controller of the player with this number, from 1. It is unset if there is none.
    pub fn controller_of(&self, player: u32) -> Handle<Node> {
        let found = self.kit().players.seated().find(|found| found.index + 1 == player);
        found.map(|found| found.controller).unwrap_or_default()
    }

    /// That player's pawn.
    pub fn possessed_by(&self, player: u32) -> Handle<Node> {
        let controller = self.graph().try_get_script_of::<PlayerController>(self.controller_of(player));
        controller.map(PlayerController::pawn).unwrap_or_default()
    }

    /// The player's pawn.
    pub fn possessed(&self) -> Handle<Node> {
        self.kit().player_state(self.graph()).unwrap_or_default().pawn
    }

    /// What the cursor is doing.
    pub fn cursor(&self) -> Cursor {
        self.kit().player_state(self.graph()).unwrap_or_default().cursor
    }

    /// What the player saw at the end of the last tick.
    pub fn view(&self) -> View {
        self.kit().player_state(self.graph()).unwrap_or_default().view
    }

    /// How many cameras draw the window.
    pub fn cameras(&self) -> usize {
        window_cameras(self.graph())
    }

    /// The events of one kind so far.
    pub fn events(&self, kind: EventKind) -> Vec<Event> {
        let journal = self.kit().session.shared().and_then(|shared| shared.journal.as_ref());
        journal.into_iter().flatten().filter(|event| event.kind == kind).cloned().collect()
    }

    /// The faults reported so far.
    pub fn notices(&self) -> &[String] {
        self.kit().session.shared().map_or(&[], |shared| &shared.notices)
    }

    /// What `--check` lists: the faults at the start, keys that do two things on any pawn, and waypoints out of reach.
    pub fn faults(&mut self) -> Vec<String> {
        self.with_running(|running| {
            let rules = &running.players.rules;
            running.sim.tick.with_script(*running.sim.first_controller, |controller: &mut PlayerController, tick| {
                let pawns = tick.pawns().to_vec();
                rules.report_faults(tick, controller, &pawns);
            });
        });
        let aided = self.kit().aided_faults(self.graph(), self.solids());
        self.notices().iter().cloned().chain(aided.into_iter().map(|fault| fault.message)).collect()
    }

    /// All the words of the HUD or the menu, a row to a line. What is lit stands in brackets.
    pub fn hud(&mut self) -> String {
        let all: Vec<String> = (1..=MOST_PLAYERS as u32).map(|player| self.hud_of(player)).collect();
        all.into_iter().filter(|words| !words.is_empty()).collect::<Vec<String>>().join("\n")
    }

    /// The same in the view of the player with this number, from 1.
    pub fn hud_of(&mut self, player: u32) -> String {
        let panels: Vec<Panel> =
            self.with_running(|running| running.players.panels(&mut running.sim.tick, player.wrapping_sub(1), None));
        panels.iter().map(Panel::text).collect::<Vec<String>>().join("\n")
    }
}
