//! Players at other machines.

use super::{command::Order, member::Member, Command, Cursor, PlayerController};
use crate::{engine::*, script::Tick};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

/// In a game over a network.
impl PlayerController {
    /// What its player has asked to be called.
    pub fn player_name(&self) -> Option<&str> {
        self.live.member.as_ref().map(|member| member.name.as_str())
    }

    /// Whether its player is at another machine.
    pub fn is_remote(&self) -> bool {
        self.live.member.is_some() && self.player().is_none()
    }

    pub(crate) fn member(&self) -> Option<&Member> {
        self.live.member.as_ref()
    }

    pub(crate) fn set_member(&mut self, member: Option<Member>) {
        self.live.member = member;
    }

    pub(crate) fn set_vacant(&mut self, is_vacant: bool) {
        self.live.is_vacant = is_vacant;
    }

    pub(crate) fn chosen_cursor(&self) -> Option<Cursor> {
        self.live.cursor
    }

    /// The pawn that its player or a script has asked for, which only the server can give.
    pub(crate) fn take_wish(&mut self) -> Option<Handle<Node>> {
        let named = match self.live.next {
            Some(Order::Command(command)) => Some(command.pawn).filter(|&pawn| pawn.is_some() && pawn != self.pawn()),
            _ => None,
        };
        self.live.request.take().or(named)
    }

    /// Takes back what it was told for this tick, as a whole command.
    pub(crate) fn take_command(&mut self, graph: &Graph) -> Option<Command> {
        let order = self.live.next.take()?;
        Some(super::pawn_at(graph, self.pawn())?.command_of(order))
    }
}

impl Tick<'_> {
    /// Whether this is the controller of no player at another machine. Show prompts and aids only to such.
    pub fn is_here(&self, controller: Handle<Node>) -> bool {
        let found = self.graph().try_get_script_of::<PlayerController>(controller);
        controller.is_some() && !found.is_ok_and(PlayerController::is_remote)
    }
}

/// Adds a controller for a player at another machine, with the rules of the one on `first`.
pub(crate) fn add_remote(graph: &mut Graph, first: Handle<Node>, member: Member) -> Handle<Node> {
    let like = graph.try_get_script_of::<PlayerController>(first).cloned().unwrap_or_default();
    let mut controller = like.companion();
    // On a server with no player of its own, that is free.
    controller.start_pawn = like.start_pawn;
    controller.set_member(Some(member));
    PivotBuilder::new(BaseBuilder::new().with_name("Remote Player").with_script(controller)).build(graph).to_base()
}
