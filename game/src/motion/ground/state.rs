use super::footing::{Footing, Load};
use crate::{
    collide::Capsule,
    engine::*,
    math::{Pose, Vec3, ZERO},
    motion::{
        swept::{can_be_set, Bumper, Parting, Squeeze},
        Support, Up,
    },
};

/// A velocity that rises from the ground more slowly than this, in m/s, lies along it.
const LEAST_TAKE_OFF: f32 = 0.01;
/// A push that lifts it by less than this, in m/s, leaves it on its feet.
const LEAST_LIFT: f32 = 0.2;

/// All that play changes of a [`GroundMovement`](super::GroundMovement).
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct GroundState {
    /// Its foot, and how it is turned. After a teleport, call [`Self::stop`].
    pub pose: Pose,
    up: Up,
    pub(super) lowered_by: f32,
    pub(super) footing: Footing,
    /// What it made of the velocity that its pawn last asked for.
    pub(super) own_velocity: Vec3,
    pub(super) squeeze: Squeeze,
    pub(super) parting: Parting,
    pub(super) bumper: Bumper,
    /// While this holds, there is nothing to work out.
    pub(super) stood: Option<Standstill>,
    pub(super) load: Load,
    /// The gravity zone that it stands in.
    pub(super) zone: Handle<Node>,
    /// Whether it has made a step since it was placed.
    pub(super) has_begun: bool,
    /// Gravity is far from its down, and it is still turning.
    pub(super) is_tumbling: bool,
}

/// Where a capsule stood still, and the version of the fixed solids then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) struct Standstill {
    start: Vec3,
    end: Vec3,
    radius: f32,
    version: u32,
}

impl Standstill {
    pub fn new(Capsule { start, end, radius }: Capsule, version: u32) -> Self {
        Self { start, end, radius, version }
    }

    pub fn shape(&self) -> Capsule {
        Capsule { start: self.start, end: self.end, radius: self.radius }
    }
}

impl GroundState {
    /// At rest at `pose`. Its first step finds the ground.
    pub fn new(pose: Pose, up: Up) -> Self {
        Self { pose, up, ..Self::default() }
    }

    /// The way that it stands, and falls against.
    pub fn up(&self) -> Up {
        self.up
    }

    /// Stands it another way at once, about its foot. Its pawn turns the pose to match.
    pub fn set_up(&mut self, up: Up) {
        self.up = up;
    }

    /// What it stands on.
    pub fn support(&self) -> Option<Support> {
        self.footing.support
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.footing.support.is_some()
    }

    /// How far below its full height it is, in m.
    pub fn lowered_by(&self) -> f32 {
        self.lowered_by
    }

    /// How fast it is rising in the air, in m/s.
    pub fn vertical_speed(&self) -> f32 {
        self.up.height(self.footing.free_velocity)
    }

    /// In the world, in m/s, with what a platform gives it. Steps are left out.
    pub fn velocity(&self) -> Vec3 {
        let Footing { support, free_velocity, climb_speed, carried_velocity } = self.footing;
        let given = match support {
            Some(_) => carried_velocity + self.up * climb_speed,
            None => self.up.horizontal(carried_velocity),
        };
        self.own_velocity + free_velocity + given
    }

    /// Sends it off at `velocity` in the world, if its pawn goes on asking for what it last did. An upward part
    /// leaves the ground. In the air it keeps the difference until it lands; the ground takes that away at 10 m/s².
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if can_be_set(velocity) {
            let across = self.take_off(velocity);
            self.footing.free_velocity += across - self.own_velocity;
        }
    }

    /// Adds `velocity`, as a blow does. It keeps that as it keeps the difference of [`Self::set_velocity`].
    pub fn push(&mut self, velocity: Vec3) {
        if velocity == ZERO || !can_be_set(self.footing.free_velocity + velocity) {
            return;
        }
        self.stood = None;
        let rise = self.up.height(velocity);
        self.footing.free_velocity += self.up.horizontal(velocity);
        if !self.is_grounded() {
            self.footing.free_velocity += self.up * rise;
        } else if rise > LEAST_LIFT {
            self.jump(rise);
        }
    }

    /// Leaves the ground at `speed` m/s, on top of what a slope or a lift already gives it.
    pub fn jump(&mut self, speed: f32) {
        let given = match self.footing.support.take() {
            Some(_) => self.footing.climb_speed + self.up.height(self.footing.carried_velocity),
            None => self.vertical_speed(),
        };
        self.footing.set_vertical_speed(speed + given.max(0.0), self.up);
    }

    /// Forgets its motion and its ground.
    pub fn stop(&mut self) {
        *self = Self::new(self.pose, self.up);
    }

    /// The horizontal velocity that it has on top of its own.
    pub(in crate::motion) fn slip(&self) -> Vec3 {
        self.up.horizontal(self.footing.free_velocity)
    }

    pub(in crate::motion) fn set_slip(&mut self, slip: Vec3) {
        self.footing.free_velocity = self.up.with_height(slip, self.vertical_speed());
    }

    pub(super) fn take_up_gliding(&mut self, velocity: Vec3, support: Option<Support>) {
        let carried_velocity = if support.is_some() { self.footing.carried_velocity } else { ZERO };
        self.footing = Footing { support, free_velocity: velocity, climb_speed: 0.0, carried_velocity };
        self.own_velocity = ZERO;
        self.stood = None;
        self.load = Load::default();
        self.has_begun = true;
    }

    /// Has it go along with what it holds on to. Only the horizontal part counts.
    pub(in crate::motion) fn hang_on(&mut self, velocity: Vec3) {
        self.footing.carried_velocity = velocity;
    }

    /// As [`Self::set_velocity`], for a pawn that is going to ask for the horizontal velocity that this returns.
    pub(in crate::motion) fn set_own_velocity(&mut self, velocity: Vec3) -> Vec3 {
        self.own_velocity = self.take_off(velocity);
        self.own_velocity
    }

    /// Keeps the velocity that its pawn asked for, for a pawn that is going to ask for none.
    pub(in crate::motion) fn let_go_of_own_velocity(&mut self) {
        self.footing.free_velocity += std::mem::take(&mut self.own_velocity);
    }

    /// Gives it the vertical part of `velocity` and nothing else. Returns the rest, as its platform sees that.
    fn take_off(&mut self, velocity: Vec3) -> Vec3 {
        self.stood = None;
        let up = self.up;
        let footing = &mut self.footing;
        let relative = velocity - footing.carried_velocity;
        let across = up.horizontal(relative);
        footing.support.take_if(|ground| up.height(relative).min(relative.dot(&ground.face)) > LEAST_TAKE_OFF);
        match footing.support {
            Some(ground) => {
                footing.free_velocity = ZERO;
                footing.climb_speed = up.height(up.along_floor(across, ground.face));
            }
            None => footing.free_velocity = up * up.height(velocity),
        }
        across
    }
}
