use crate::engine::*;

/// What a dynamic body is to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Prop,
    Pawn,
    DrivenPawn,
}

pub(super) type RoleOf = fn(&Graph, Handle<Node>) -> Role;
