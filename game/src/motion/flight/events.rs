//! What a step of flight tells its caller.

use crate::{collide::Contact, math::Vec3};

/// Something that happened to a shot as it flew.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ShotEvent {
    /// It ran into something, or something into it.
    Struck(Strike),
    /// It came to rest, with its centre here.
    Stopped(Vec3),
}

/// A shot's meeting with a surface.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Strike {
    /// What it met, and where.
    pub contact: Contact,
    /// The shot's centre.
    pub position: Vec3,
    /// Its velocity before.
    pub arriving: Vec3,
    /// Its velocity after.
    pub leaving: Vec3,
    /// Whether it bounced or slid on.
    pub bounced: bool,
}
