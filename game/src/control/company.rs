//! The players, as a script knows them.

use super::PlayerController;
use crate::{
    engine::*,
    input::Device,
    math::ZERO,
    nodes,
    script::{EventKind, Subject, Tick},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

/// So many can share a screen.
pub const MOST_PLAYERS: usize = 4;

impl Tick<'_> {
    /// Each player's controller with its node, the first player's first and those at other machines last.
    pub fn players(&self) -> impl Iterator<Item = (Handle<Node>, &PlayerController)> {
        let with_index = |index: u32| self.all::<PlayerController>().find(|(_, it)| it.player() == Some(index));
        (0..MOST_PLAYERS as u32)
            .filter_map(with_index)
            .chain(self.all::<PlayerController>().filter(|(_, it)| it.is_remote()))
    }

    /// Adds a player with a [`Device::FreePad`], and returns their controller. One too many is reported.
    ///
    /// ```
    /// use pawnkit::Rig;
    ///
    /// let mut rig = Rig::at(60.0);
    /// let [_, second] = [0.0, 5.0].map(|x| rig.spawn("floater", [x, 0.0, 0.0]));
    /// let controller = rig.with_tick(|tick| tick.add_player());
    /// assert_eq!(rig.run(0.1).pawn(second).controller(), controller);
    ///
    /// rig.with_tick(|tick| tick.remove_player(controller));
    /// assert!(!rig.run(0.1).pawn(second).is_possessed());
    /// ```
    pub fn add_player(&mut self) -> Handle<Node> {
        let first = self.players().next().map(|(node, _)| node).unwrap_or_default();
        add_companion(&mut self.scene.graph, first, Device::FreePad)
    }

    /// Has a player other than the first leave.
    pub fn remove_player(&mut self, controller: Handle<Node>) {
        self.with_script(controller, |controller: &mut PlayerController, _| controller.claim_device(None));
    }
}

/// Adds a controller for a further player, with the rules of the one on `first`.
pub(crate) fn add_companion(graph: &mut Graph, first: Handle<Node>, device: Device) -> Handle<Node> {
    let like = graph.try_get_script_of::<PlayerController>(first).cloned().unwrap_or_default();
    let mut controller = like.companion();
    controller.claim_device(Some(device));
    PivotBuilder::new(BaseBuilder::new().with_name("Further Player").with_script(controller)).build(graph).to_base()
}

/// Puts a player's coming or going in the trace.
pub(crate) fn announce(tick: &mut Tick, kind: EventKind, pawn: Handle<Node>) {
    let position = if tick.graph().is_valid_handle(pawn) { nodes::pose(tick.graph(), pawn).position } else { ZERO };
    tick.record(kind, Subject::Node(pawn), Handle::NONE, position, ZERO);
}

/// Removes what was added for a controller's player, but for a pawn that another has now.
pub(crate) fn unseat(tick: &mut Tick, node: Handle<Node>) {
    let added = tick.with_script(node, |controller: &mut PlayerController, _| {
        controller.set_player(None);
        controller.set_member(None);
        // A script has given it another device, so it is about to come back.
        controller.device().is_none().then(|| (controller.is_added(), controller.estate()))
    });
    let Some((true, pawns)) = added.flatten() else { return };
    tick.scene.graph.remove_node(node);
    for pawn in pawns {
        let heir = tick.all::<PlayerController>().find(|(_, it)| it.pawn() == pawn).map_or(Handle::NONE, |it| it.0);
        if tick.with_script(heir, |heir: &mut PlayerController, _| heir.inherit(pawn)).is_none() {
            tick.scene.graph.remove_nodes(&[pawn]);
        }
    }
}
