//! Making sure that the first player has a controller, and every player a pawn.

use super::{
    pawn_kind::{make_mortal, pawn_in, PawnKind},
    Simulation,
};
use crate::{
    control::{unseat, PlayerController},
    engine::*,
    level::{add_controller, add_travel_pawn, put_at_start, PlayerStart, Spots},
    math::Pose,
    nodes,
    parts::Health,
    script::{Phase, Side, Stage},
};

impl Simulation<'_> {
    /// Also lets every controller take and leave pawns.
    pub(super) fn seat_controllers(&mut self) {
        if !self.needs_pawn
            && self.tick.pawns().is_empty()
            && self.tick.all::<PlayerStart>().next().is_none()
            && self.first_controller.is_none()
        {
            return;
        }
        self.find_first_controller();
        let Ok(first) = self.tick.scene.graph.try_get_script_of_mut::<PlayerController>(*self.first_controller) else {
            return;
        };
        let side = self.tick.shared.standing.side;
        first.set_player((side != Side::Dedicated).then_some(0));
        first.set_vacant(side == Side::Dedicated);
        self.tick.shared.kill_height = *first.kill_height;
        match side {
            Side::Client => return,
            Side::Alone => self.dismiss_members(),
            Side::Host | Side::Dedicated => {}
        }
        self.give_pawns(Self::pawn_at_start);
        self.run(Phase::Players, Stage::Tick);
        self.give_pawn_if_none();
        self.give_pawns(Self::pawn_beside_first);
    }

    /// They were in a game that was shared, or was saved so.
    fn dismiss_members(&mut self) {
        let members = self.tick.all::<PlayerController>().filter(|(_, controller)| controller.member().is_some());
        for (node, is_remote) in members.map(|(node, it)| (node, it.is_remote())).collect::<Vec<(Handle<Node>, bool)>>()
        {
            if is_remote {
                unseat(&mut self.tick, node);
            } else {
                self.tick.with_script(node, |controller: &mut PlayerController, _| controller.set_member(None));
            }
        }
    }

    /// Each player who needs a pawn takes the one that `add` gives.
    fn give_pawns(&mut self, add: fn(&mut Self) -> Option<Handle<Node>>) {
        let mut needy: Vec<Handle<Node>> = Vec::new();
        self.tick.with_each(|controller: &mut PlayerController, tick| {
            needy.extend(controller.needs_start(tick).then_some(tick.node));
        });
        for controller in needy {
            let Some(pawn) = add(self) else { return };
            self.absorb_changes(true);
            self.tick.with_script(controller, |controller: &mut PlayerController, tick| {
                controller.set_added_pawn(pawn);
                controller.take(tick, pawn);
            });
        }
    }

    fn pawn_at_start(&mut self) -> Option<Handle<Node>> {
        self.tick.all::<PlayerStart>().next()?;
        self.tell_of_too_few_starts();
        let graph = self.tick.graph();
        let start = Spots { graph, solids: self.tick.solids() }.freest(&PlayerStart::all(graph))?;
        let place = nodes::pose(graph, start);
        let prefab =
            PlayerStart::prefab_at(graph, start).map_or_else(|| PlayerStart::stock_prefab(self.tick.resources), Ok);
        let prefab = prefab.map_err(|error| self.tick.report(error.to_string())).ok()?;
        Some(self.add_pawn(&PawnKind::Prefab(prefab), place))
    }

    fn tell_of_too_few_starts(&mut self) {
        let players = self.tick.players().count();
        let starts = self.tick.all::<PlayerStart>().count();
        if players > starts && self.tick.shared.standing.side == Side::Alone {
            self.tick.report(format!(
                "There are more players ({players}) than starts ({starts}), so they begin side by side. \
                Add a player_start for each."
            ));
        }
    }

    fn pawn_beside_first(&mut self) -> Option<Handle<Node>> {
        let graph = self.tick.graph();
        let first = self.tick.players().map(|(_, player)| player.pawn()).find(|&pawn| graph.is_valid_handle(pawn));
        let Some(first) = first else {
            return Some(add_travel_pawn(&mut self.tick.scene.graph, &self.tick.shared.solids, None));
        };
        let kind = PawnKind::of(graph, first);
        let health = Health::of(graph, first).cloned();
        let pawn = self.add_pawn(&kind, nodes::pose(graph, first));
        health.iter().for_each(|health| make_mortal(&mut self.tick.scene.graph, pawn, health));
        Some(pawn)
    }

    fn add_pawn(&mut self, kind: &PawnKind, place: Pose) -> Handle<Node> {
        let root = kind.add_to(self.tick.scene);
        let pawn = pawn_in(self.tick.graph(), root);
        put_at_start(&mut self.tick.scene.graph, &self.tick.shared.solids, (root, pawn), place);
        pawn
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
            controller
                .is_ok_and(|controller| controller.player().is_some_and(|place| place > 0) || controller.is_remote())
        };
        let found =
            nodes::in_tree_order(graph, graph.get_root()).find(|&node| is_controller(node) && !is_anothers(node));
        *self.first_controller = found.unwrap_or_else(|| add_controller(graph, &self.tick.shared.solids));
        self.absorb_changes(true);
    }

    fn give_pawn_if_none(&mut self) {
        let graph = &mut self.tick.scene.graph;
        let first = graph.try_get_script_of::<PlayerController>(*self.first_controller).ok();
        let Some(view) =
            first.filter(|first| first.pawn().is_none() && first.player().is_some()).map(PlayerController::last_view)
        else {
            return;
        };
        let pawn = add_travel_pawn(graph, &self.tick.shared.solids, view);
        self.absorb_changes(false);
        self.tick.with_script(*self.first_controller, |first: &mut PlayerController, tick| first.take(tick, pawn));
    }
}
