use crate::{collide::Contact, math::Vec3, motion::Walker};

/// What a mode is given for one tick.
pub struct Going<'a> {
    pub walker: Walker<'a>,
    /// Where the tick began.
    pub start: Vec3,
    /// Where the mode takes over, clear of what it was in.
    pub feet: Vec3,
    /// The horizontal velocity that its pawn asks for.
    pub velocity: Vec3,
    /// What it falls with, in m/s² along its up.
    pub gravity: f32,
    pub dt: f32,
}

/// What came of that tick.
pub struct Gone {
    pub feet: Vec3,
    /// The part of its rise or drop that came from steps.
    pub stepped: f32,
    /// What turned it aside.
    pub wall: Option<Contact>,
    /// What it landed or bumped its head on.
    pub struck: Option<Contact>,
}
