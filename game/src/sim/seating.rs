//! Making sure that the first player has a controller and a pawn.

use super::Simulation;
use crate::{
    control::PlayerController,
    engine::*,
    level::{add_controller, add_travel_pawn},
    nodes,
    script::{Phase, Stage},
};

impl Simulation<'_> {
    /// Also lets every controller take and leave pawns.
    pub(super) fn seat_controllers(&mut self) {
        if !self.needs_pawn && self.tick.pawns().is_empty() && self.first_controller.is_none() {
            return;
        }
        self.find_first_controller();
        let Ok(first) = self.tick.scene.graph.try_get_script_of_mut::<PlayerController>(*self.first_controller) else {
            return;
        };
        first.set_player(Some(0));
        self.tick.shared.kill_height = *first.kill_height;
        self.run(Phase::Players, Stage::Tick);
        self.give_pawn_if_none();
    }

    fn find_first_controller(&mut self) {
        let graph = &mut self.tick.scene.graph;
        let is_controller = |node: Handle<Node>| {
            let node = graph.try_get_node(node);
            node.is_ok_and(|node| node.has_script::<PlayerController>() && node.is_globally_enabled())
        };
        if is_controller(*self.first_controller) {
            return;
        }
        let is_anothers = |node: Handle<Node>| {
            let controller = graph.try_get_script_of::<PlayerController>(node);
            controller.is_ok_and(|controller| controller.player().is_some_and(|place| place > 0))
        };
        let found =
            nodes::in_tree_order(graph, graph.get_root()).find(|&node| is_controller(node) && !is_anothers(node));
        *self.first_controller = found.unwrap_or_else(|| add_controller(graph, &self.tick.shared.solids));
        self.absorb_changes(true);
    }

    fn give_pawn_if_none(&mut self) {
        let graph = &mut self.tick.scene.graph;
        let first = graph.try_get_script_of::<PlayerController>(*self.first_controller).ok();
        let Some(view) = first.filter(|first| first.pawn().is_none()).map(PlayerController::last_view) else { return };
        let pawn = add_travel_pawn(graph, &self.tick.shared.solids, view);
        self.absorb_changes(false);
        self.tick.with_script(*self.first_controller, |first: &mut PlayerController, tick| first.take(tick, pawn));
    }
}
