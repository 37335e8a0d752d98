//! The script messages of the kit. Subscribe with `ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle)`.
//! To send one, start from its `default()` and fill in the fields.

use super::ModeName;
use crate::{engine::*, math::Vec3};

/// Asks a controller to take a pawn. Send it with `send_global`; it takes effect in the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
pub struct Possess {
    /// The pawn to take.
    pub pawn: Handle<Node>,
    /// The controller to take it. Unset means the one at the keyboard.
    pub controller: Handle<Node>,
}

impl Possess {
    /// Asks the player at the keyboard to take `pawn`.
    pub fn pawn(pawn: Handle<Node>) -> Self {
        Self { pawn, controller: Handle::NONE }
    }
}

/// A controller changed pawn. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Possessed {
    /// Which controller.
    pub controller: Handle<Node>,
    /// The pawn that it took.
    pub pawn: Handle<Node>,
    /// The pawn that it left, if it had one.
    pub previous: Handle<Node>,
}

/// A controller asked for a node that is no enabled pawn, or is another's. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct PossessRefused {
    /// Who asked.
    pub controller: Handle<Node>,
    /// What for.
    pub pawn: Handle<Node>,
}

/// A weapon fired. Its node and that node's ancestors hear it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Fired {
    /// The pawn that holds the weapon.
    pub shooter: Handle<Node>,
    /// The shot's node. Unset for a pooled shot.
    pub projectile: Handle<Node>,
    /// Where the shot began.
    pub point: Vec3,
}

/// A shot or its burst struck something. The collider and its ancestors hear it, and the shot's node.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Hit {
    /// The shot's node. Unset for a pooled shot.
    pub projectile: Handle<Node>,
    /// Who fired it, if anyone.
    pub shooter: Handle<Node>,
    /// The rigid body that was struck.
    pub other: Handle<Node>,
    /// The point of contact.
    pub point: Vec3,
    /// Out of the struck surface.
    pub normal: Vec3,
    /// The shot's velocity as it arrived.
    pub velocity: Vec3,
    /// The shot's damage; from a burst, less with distance.
    pub damage: f32,
    /// Whether the shot bounced or slid on.
    pub bounced: bool,
    /// Whether it was the burst that struck, not the shot.
    pub is_burst: bool,
}

impl Hit {
    /// One that is no shot's, as a trap deals. [`Tick::hit`](super::Tick::hit) delivers it. `cause` may be unset.
    pub fn new(damage: f32, cause: Handle<Node>) -> Self {
        Self { damage, shooter: cause, ..Self::default() }
    }
}

/// A projectile came to rest. Its node hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Stopped {
    /// The shot's node.
    pub projectile: Handle<Node>,
    /// Where it lies.
    pub position: Vec3,
}

/// A pawn ran into something. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Impact {
    /// The pawn.
    pub pawn: Handle<Node>,
    /// The rigid body that it ran into.
    pub other: Handle<Node>,
    /// The point of contact.
    pub point: Vec3,
    /// Out of that body, towards the pawn.
    pub normal: Vec3,
    /// How fast they closed along the normal, in m/s.
    pub speed: f32,
}

/// Something closed on a swept pawn, and left it no room. Every subscriber hears it, once until the pawn is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Crushed {
    /// The pawn.
    pub pawn: Handle<Node>,
    /// The rigid body that closed on it.
    pub other: Handle<Node>,
    /// The point of contact.
    pub point: Vec3,
    /// Out of that body, towards the pawn.
    pub normal: Vec3,
}

/// A character jumped. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Jumped {
    /// The character.
    pub pawn: Handle<Node>,
    /// Whether it was one of its `air_jumps`.
    pub is_air_jump: bool,
}

/// A character came down on its feet. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Landed {
    /// The character.
    pub pawn: Handle<Node>,
    /// The rigid body that it stands on.
    pub ground: Handle<Node>,
    /// How fast it was falling, in m/s.
    pub speed: f32,
}

/// A character began to move in another way. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ModeChanged {
    /// The character.
    pub pawn: Handle<Node>,
    /// "walk", "air", "swim", "climb", "mantle", "seated" or a game's own.
    pub mode: ModeName,
    /// The one before.
    pub previous: ModeName,
}

/// A pawn entered or left a `Trigger`. Every subscriber hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Crossing {
    /// The node with the `Trigger` script.
    pub trigger: Handle<Node>,
    /// The pawn.
    pub pawn: Handle<Node>,
    /// True for entering, false for leaving.
    pub entered: bool,
}

impl Crossing {
    /// From its fields.
    pub fn new(trigger: Handle<Node>, pawn: Handle<Node>, entered: bool) -> Self {
        Self { trigger, pawn, entered }
    }
}
