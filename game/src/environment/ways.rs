use super::Volume;
use crate::{engine::*, math::Vec3};

/// How a stretch of a path is covered.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Visit)]
#[non_exhaustive]
pub enum Passage {
    /// In a straight line, over the ground or through the air.
    #[default]
    Straight,
    /// Up or down a ladder, by pushing the way that it leads.
    Ladder,
    /// By walking off an edge.
    Drop,
    /// By being thrown from its start.
    Launch,
}

/// A way for walkers from one place to another that the ground does not give.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it is entered, on or near the ground.
    pub from: Vec3,
    /// Where it ends. For a way back, add another.
    pub to: Vec3,
    /// What a walker does there.
    pub by: Passage,
    /// How far round `from` the ground may be kept off, in m.
    pub girth: f32,
}

impl Link {
    /// With no girth.
    pub fn new(from: Vec3, to: Vec3, by: Passage) -> Self {
        Self { from, to, by, girth: 0.0 }
    }
}

/// What opens a gate for a pawn that comes to it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Opener {
    /// Coming near it.
    Approach,
    /// The `use` action, which only walkers press.
    Use,
    /// Something elsewhere, so it is a wall for now.
    Other,
}

/// What the parts of a level tell path finding, in `Part::mark_ways`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ways {
    pub(crate) links: Vec<Link>,
    pub(crate) hazards: Vec<Volume>,
    pub(crate) gates: Vec<(Handle<Node>, Opener)>,
}

impl Ways {
    /// Adds a link, unless an end of it is not finite.
    pub fn link(&mut self, link: Link) {
        self.links.extend((link.from + link.to).norm().is_finite().then_some(link));
    }

    /// Has paths go round the ground in a volume.
    pub fn keep_off(&mut self, volume: Volume) {
        self.hazards.extend((volume.centre().norm() + volume.cubic_metres()).is_finite().then_some(volume));
    }

    /// Says that a body that can move is shut across a way, and what opens it.
    pub fn gate(&mut self, body: Handle<Node>, opener: Opener) {
        self.gates.push((body, opener));
    }

    #[cfg(feature = "ai")]
    pub(crate) fn clear(&mut self) {
        self.links.clear();
        self.hazards.clear();
        self.gates.clear();
    }
}
