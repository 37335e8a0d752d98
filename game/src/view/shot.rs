use super::View;
use crate::engine::*;

/// A player's view as it is being made, in one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// What the drivers so far have made of it.
    pub view: View,
    /// The node that it began at.
    pub camera: Handle<Node>,
    /// The player's. Keep what you remember of a view by this.
    pub controller: Handle<Node>,
    /// The pawn that they have.
    pub pawn: Handle<Node>,
    /// The width of their view over its height.
    pub aspect: f32,
    /// The seconds since the last one. It is 0 at the start, and after a snapshot is restored.
    pub dt: f32,
    /// Whether the player's look does not turn it. They then walk relative to it, and have no crosshair.
    pub is_directed: bool,
}

impl Shot {
    /// One that no player looks through.
    pub fn new(view: View, camera: Handle<Node>, dt: f32) -> Self {
        Self { view, camera, controller: Handle::NONE, pawn: Handle::NONE, aspect: 16.0 / 9.0, dt, is_directed: false }
    }
}

/// A camera that a player could look through in place of their pawn's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ViewOffer {
    /// A Camera node, or a pawn.
    pub camera: Handle<Node>,
    /// Seconds that the view takes to get there, and back to the pawn's own.
    pub blend_time: f32,
    /// The highest wins.
    pub priority: i32,
    /// The number of the tick from which it has been made. Of equal priorities, the latest wins.
    pub since: u64,
}

impl ViewOffer {
    /// With a priority of 0, from the start.
    pub fn new(camera: Handle<Node>, blend_time: f32) -> Self {
        Self { camera, blend_time, ..Self::default() }
    }
}
