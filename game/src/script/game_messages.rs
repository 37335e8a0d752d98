//! The messages of health, of things to use, of seats, of levels and saved games, and of players. Every subscriber hears them.

use crate::engine::*;

/// Something with a `Health` lost some, or was healed.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Damaged {
    /// The pawn or prop.
    pub victim: Handle<Node>,
    /// Who did it, if anyone.
    pub cause: Handle<Node>,
    /// How much it lost. Below 0 for healing.
    pub amount: f32,
    /// How much it has left.
    pub left: f32,
}

/// Something with a `Health` died.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Died {
    /// The pawn or prop.
    pub victim: Handle<Node>,
    /// Who did it, if anyone.
    pub cause: Handle<Node>,
}

/// Something that had died is whole again.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Respawned {
    /// The pawn or prop.
    pub victim: Handle<Node>,
}

/// A pawn used something.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Used {
    /// The node that offered itself.
    pub thing: Handle<Node>,
    /// The pawn.
    pub pawn: Handle<Node>,
}

/// A node was switched on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Switched {
    /// The node that was told.
    pub target: Handle<Node>,
    /// The node that told it, such as a `Switch`.
    pub by: Handle<Node>,
    /// Which way.
    pub is_on: bool,
}

/// What was asked for has been done, or has failed. After a change of level, it is the new one that hears this.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Concluded {
    /// What it was.
    pub deed: Deed,
    /// If not, the cause has been reported, and play goes on as it was.
    pub has_worked: bool,
}

/// What a [`Concluded`] is about.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum Deed {
    /// Opening a level.
    #[default]
    OpenLevel,
    /// Saving the game.
    Save,
    /// Loading a saved game.
    Load,
}

/// A player other than the first has come, and has a pawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct PlayerJoined {
    /// From 2 to 4. It stays theirs until they leave.
    pub number: u32,
    /// Their controller, in this level.
    pub controller: Handle<Node>,
    /// Their pawn.
    pub pawn: Handle<Node>,
}

/// A player has left. A controller or a pawn that was added for them is gone too.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct PlayerLeft {
    /// The number that they had.
    pub number: u32,
    /// The controller that they had.
    pub controller: Handle<Node>,
    /// The pawn that they had.
    pub pawn: Handle<Node>,
}

/// A pawn got into a seat, or out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Seated {
    /// The pawn that did.
    pub rider: Handle<Node>,
    /// The seat's node.
    pub seat: Handle<Node>,
    /// The pawn that the seat is on. Unset if that is gone.
    pub vehicle: Handle<Node>,
    /// True for getting in, false for getting out.
    pub is_in: bool,
}
