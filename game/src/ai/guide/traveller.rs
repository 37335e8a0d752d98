use super::Physique;
use pawnkit::{collide::Solids, motion::CharacterMovement, navigation::Locomotion, prelude::*};

/// Where a [`Guide`](super::Guide) is to take its pawn. The goal may move from tick to tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trip {
    /// In the world. A pawn that keeps to the ground goes to the ground under it.
    pub goal: Vec3,
    /// The node that is there, if any. It is not gone round, and another node means another trip.
    pub target: Handle<Node>,
    /// How near to a goal that it cannot stand on will do, in m.
    pub reach: f32,
    /// The deepest drop that a walker takes, in m.
    pub max_drop: f32,
}

impl Trip {
    /// To a point, with drops of up to 3 m.
    pub fn new(goal: Vec3, reach: f32) -> Self {
        Self { goal, target: Handle::NONE, reach, max_drop: 3.0 }
    }
}

/// The pawn that is being led, as it is in this tick.
#[derive(Clone, Copy)]
pub struct Traveller<'a> {
    pub graph: &'a Graph,
    pub solids: &'a Solids,
    pub node: Handle<Node>,
    pub pawn: &'a Pawn,
    pub pose: Pose,
    pub physique: &'a Physique,
    pub target: Handle<Node>,
    pub dt: f32,
    /// Whether this is one of the ticks in which it looks about.
    pub is_thinking: bool,
}

impl Traveller<'_> {
    pub fn flies(&self) -> bool {
        self.physique.gauge.locomotion == Locomotion::Flies
    }

    /// From it to a point: level, unless it flies.
    pub fn offset_to(&self, point: Vec3) -> Vec3 {
        self.flattened(point - self.pose.position)
    }

    pub fn flattened(&self, offset: Vec3) -> Vec3 {
        if self.flies() {
            offset
        } else {
            horizontal(offset)
        }
    }

    /// That of a character. Any other pawn is taken to walk.
    pub fn mode(&self) -> &str {
        self.graph[self.node].try_get_script_component::<CharacterMovement>().map_or("walk", CharacterMovement::mode)
    }

    pub fn filter(&self) -> Filter {
        Filter::ignoring(self.node).and_ignoring(self.target).with_groups(self.physique.gauge.groups)
    }
}
