//! What has happened, for traces and tests.

use crate::math::Vec3;
use fyrox::{core::pool::Handle, scene::node::Node};

/// Whom an event happened to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// A node.
    Node(Handle<Node>),
    /// Something with a name but no node, as a pooled shot is.
    Named(&'a str),
}

/// What an [`Event`] is about.
#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// The pawn `node` was taken, and `other` left.
    Possess,
    /// The projectile `node` was fired by `other`.
    Fire,
    /// The projectile `node` struck `other`.
    Hit,
    /// The projectile `node` came to rest.
    Stop,
    /// The projectile `node` burst.
    Burst,
    /// The pawn `node` ran into `other`.
    Impact,
    /// The pawn `node` entered the trigger `other`.
    Enter,
    /// The pawn `node` left the trigger `other`.
    Leave,
    /// The pawn `node` had no room, as `other` closed on it.
    Crush,
    /// The character `node` jumped.
    Jump,
    /// The character `node` landed.
    Land,
    /// The thing `node` was used by the pawn `other`.
    Use,
    /// `node` lost health to `other`.
    Damage,
    /// `node` was killed by `other`.
    Death,
    /// `node`, which `other` had killed, is whole again.
    Respawn,
    /// A further player came, and has the pawn `node`.
    Join,
    /// The player who had `node` left.
    Quit,
    /// The autopilot's pawn `node` got to its goal `other`.
    Arrive,
    /// The autopilot's pawn `node` stopped, as there is no way to its goal `other`.
    NoPath,
    /// The pawn `other` came into the sight of `node`.
    See,
    /// The pawn `other` went out of the sight of `node`.
    Lose,
    /// The pawn `node` got into a seat of `other`.
    Seat,
    /// The pawn `node` got out of `other`.
    Unseat,
}

/// Something that happened, as a trace and the test rig report it: by name, as a node may be gone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The end of its tick, in seconds.
    pub time: f64,
    /// Whom it happened to.
    pub node: String,
    /// The other party. Empty if there is none.
    pub other: String,
    /// Where.
    pub position: Vec3,
    /// Out of `other`, for a hit or an impact. Otherwise zero.
    pub normal: Vec3,
}
