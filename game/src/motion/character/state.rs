use crate::{
    engine::*,
    math::{Pose, Vec3, ZERO},
    motion::{swept::can_be_set, GroundState, Up},
    script::ModeName,
};

/// All that play changes of a [`CharacterMovement`](super::CharacterMovement).
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct CharacterState {
    /// Its pose, and what it stands on.
    pub ground: GroundState,
    pub(in crate::motion) legs: Legs,
}

/// What a character has on top of its ground movement's state.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
#[visit(optional)]
pub(in crate::motion) struct Legs {
    #[default(ModeName::new(CharacterState::WALK))]
    pub mode: ModeName,
    /// Horizontal, over what it stands on.
    pub velocity: Vec3,
    pub edge_grace_left: f32,
    pub jump_wanted_for: f32,
    /// Since it last stood, swam or climbed.
    pub air_jumps_made: u32,
    /// It is rising from a jump that letting go would cut short.
    pub can_cut_jump: bool,
    /// It flies at a launch's speed, which input only steers.
    pub is_thrown: bool,
    /// Where its feet were when it last stood, swam or climbed.
    pub take_off: Option<Vec3>,
    pub hold: Option<Hold>,
    /// The ladder that it has let go of, and does not catch again in the same fall.
    pub left_ladder: Handle<Node>,
    pub pull: Option<Pull>,
}

/// Its place on a ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(in crate::motion) struct Hold {
    pub ladder: Handle<Node>,
    /// In the ladder's frame.
    pub feet: Vec3,
}

/// What is left of its way up onto a ledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(in crate::motion) struct Pull {
    pub rise: f32,
    pub across: Vec3,
    /// In m/s.
    pub speed: f32,
    /// The ledge's.
    pub collider: Handle<Node>,
}

impl CharacterState {
    pub(in crate::motion) const WALK: &'static str = "walk";
    pub(in crate::motion) const AIR: &'static str = "air";
    pub(in crate::motion) const SEATED: &'static str = "seated";

    /// At rest at `pose`. Its first step finds the ground.
    pub fn new(pose: Pose, up: Up) -> Self {
        Self { ground: GroundState::new(pose, up), legs: Legs::default() }
    }

    /// How it is moving: "walk", "air", "swim", "climb", "mantle", "seated", or the name of a game's own mode.
    pub fn mode(&self) -> &str {
        &self.legs.mode
    }

    /// In the world, in m/s, with what a platform gives it. Steps are left out.
    pub fn velocity(&self) -> Vec3 {
        self.ground.velocity()
    }

    /// Sends it off at `velocity` in the world, out of any mode. An upward part leaves the ground, and earns no jump.
    /// From there its input speeds it up and slows it as ever, in the air by `air_control`.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            self.legs.velocity = self.ground.set_own_velocity(velocity);
            self.legs.edge_grace_left = 0.0;
            self.legs.can_cut_jump = false;
            self.legs.is_thrown = false;
            self.leave_mode();
        }
    }

    /// The same, but it keeps that speed until it lands, and its input only steers. On the ground it skids.
    pub fn launch(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            self.set_velocity(velocity);
            let across = std::mem::take(&mut self.legs.velocity);
            self.ground.let_go_of_own_velocity();
            self.legs.is_thrown = across != ZERO;
        }
    }

    /// Adds `velocity`, as a blow does. A hard one knocks it off a ladder or a ledge.
    pub fn push(&mut self, velocity: Vec3) {
        /// In m/s.
        const FIRMEST_GRIP: f32 = 2.0;
        let was_grounded = self.ground.is_grounded();
        self.ground.push(velocity);
        if was_grounded && !self.ground.is_grounded() {
            self.legs.edge_grace_left = 0.0;
        }
        if velocity.norm() > FIRMEST_GRIP && (self.legs.hold.is_some() || self.legs.pull.is_some()) {
            self.leave_mode();
        }
    }

    /// Forgets its motion, its ground and its mode.
    pub fn stop(&mut self) {
        self.ground.stop();
        self.legs = Legs::default();
    }

    /// Goes back to walking or falling.
    pub(in crate::motion) fn leave_mode(&mut self) {
        if let Some(hold) = self.legs.hold.take() {
            self.legs.left_ladder = hold.ladder;
        }
        self.legs.pull = None;
        self.set_mode(if self.ground.is_grounded() { Self::WALK } else { Self::AIR });
    }

    #[inline]
    pub(in crate::motion) fn set_mode(&mut self, name: &str) {
        if self.mode() != name {
            self.legs.mode = ModeName::new(name);
        }
    }

    /// It has something under its feet or in its hands, so it can jump afresh.
    pub(in crate::motion) fn gain_footing(&mut self) {
        self.legs.air_jumps_made = 0;
        self.legs.can_cut_jump = false;
        self.legs.take_off = Some(self.ground.pose.position);
        self.legs.left_ladder = Handle::NONE;
    }
}
