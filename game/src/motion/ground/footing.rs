use crate::{
    engine::*,
    math::{Vec3, ZERO},
    motion::{Support, Up},
};

/// What a capsule stands on and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Footing {
    pub support: Option<Support>,
    /// What it has on top of what its pawn asks for: from a jump, a fall, a steep slope or a script.
    pub free_velocity: Vec3,
    /// How fast a slope is lifting it.
    pub climb_speed: f32,
    /// The platform's, whose horizontal part it keeps in the air.
    pub carried_velocity: Vec3,
}

/// How it bears on a dynamic body that it stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Load {
    pub body: Handle<Node>,
    pub newtons: f32,
    /// How fast the body was sinking under it, in m/s.
    pub sinking: f32,
}

impl Footing {
    pub fn set_vertical_speed(&mut self, speed: f32, up: Up) {
        self.free_velocity = up.with_height(self.free_velocity, speed);
    }

    pub fn land_on(&mut self, support: Support) {
        self.support = Some(support);
        self.free_velocity = ZERO;
        self.climb_speed = 0.0;
    }
}
