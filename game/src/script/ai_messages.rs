//! The messages of autopilots and senses. Every subscriber hears them.

use crate::{engine::*, math::Vec3};

/// An autopilot's pawn got to a waypoint, to what it follows or to where it was sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Arrived {
    /// The pawn.
    pub pawn: Handle<Node>,
    /// Unset for a point that it was sent to.
    pub goal: Handle<Node>,
}

/// An autopilot's pawn has stopped, as there is no way to its goal. It is said once for each goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct NoPath {
    /// The pawn.
    pub pawn: Handle<Node>,
    /// Unset for a point that it was sent to.
    pub goal: Handle<Node>,
}

/// A pawn came into the sight of a `Senses`, or went out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Sighted {
    /// The pawn that the `Senses` is under, or else its own node.
    pub looker: Handle<Node>,
    /// The pawn that is seen.
    pub seen: Handle<Node>,
    /// False for going out of sight.
    pub is_in_sight: bool,
}

/// A shot, or a game's own noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Noise {
    /// Who made it, if anyone.
    pub maker: Handle<Node>,
    /// Where.
    pub point: Vec3,
}

/// A `Senses` heard a noise. Of several in one tick, it is the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, ScriptMessagePayload, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Heard {
    /// The pawn that the `Senses` is under, or else its own node.
    pub listener: Handle<Node>,
    /// What it heard.
    pub noise: Noise,
}

impl Arrived {
    /// From its fields.
    pub fn new(pawn: Handle<Node>, goal: Handle<Node>) -> Self {
        Self { pawn, goal }
    }
}

impl NoPath {
    /// From its fields.
    pub fn new(pawn: Handle<Node>, goal: Handle<Node>) -> Self {
        Self { pawn, goal }
    }
}

impl Sighted {
    /// From its fields.
    pub fn new(looker: Handle<Node>, seen: Handle<Node>, is_in_sight: bool) -> Self {
        Self { looker, seen, is_in_sight }
    }
}

impl Heard {
    /// From its fields.
    pub fn new(listener: Handle<Node>, noise: Noise) -> Self {
        Self { listener, noise }
    }
}
