use crate::{collide::Contact, math::Vec3, motion::Walker};

/// One tick's move, as it is asked for.
pub struct Pace<'a> {
    pub walker: Walker<'a>,
    /// Where the tick began.
    pub start: Vec3,
    /// Where the move begins, clear of what it was in.
    pub feet: Vec3,
    /// The horizontal velocity that its pawn asks for.
    pub velocity: Vec3,
    /// What it falls with, in m/s².
    pub gravity: Vec3,
    pub dt: f32,
}

/// What came of it.
pub struct Gone {
    pub feet: Vec3,
    /// The part of its rise or drop that came from steps.
    pub stepped: f32,
    /// What turned it aside.
    pub wall: Option<Contact>,
    /// What it landed or bumped its head on.
    pub struck: Option<Contact>,
}
