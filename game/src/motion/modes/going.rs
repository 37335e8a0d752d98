use crate::{
    math::{approach, direction, is_finite, Vec3, FORWARD, ZERO},
    motion::{CharacterInput, CharacterState, Effects, GroundInput, GroundMovement, Moved, Surroundings, Up, Walker},
};

/// How fast a mode turns the body, in degrees a second.
const TURN_RATE: f32 = 720.0;

/// What a [`Mode`](super::Mode) is given for one tick.
pub struct Going<'a, 'w> {
    /// The character's pose, velocity and footing.
    pub state: &'a mut CharacterState,
    /// What is asked of it.
    pub input: CharacterInput<'a>,
    /// The world.
    pub around: &'a Surroundings<'w>,
    /// Its size and weight.
    pub body: &'a GroundMovement,
    /// The length of the tick, in seconds.
    pub dt: f32,
    pub(super) moved: Moved,
    effects: Effects,
}

impl<'a, 'w> Going<'a, 'w> {
    pub(in crate::motion) fn new(
        body: &'a GroundMovement,
        state: &'a mut CharacterState,
        input: CharacterInput<'a>,
        around: &'a Surroundings<'w>,
        dt: f32,
    ) -> Self {
        Self { state, input, around, body, dt, moved: Moved::default(), effects: Effects::default() }
    }

    pub(in crate::motion) fn outcome(self) -> (Moved, Effects) {
        (self.moved, self.effects)
    }

    /// The way that it stands.
    pub fn up(&self) -> Up {
        self.state.ground.up()
    }

    /// The foot of its capsule.
    pub fn feet(&self) -> Vec3 {
        self.state.ground.pose.position
    }

    /// The level unit vector that its body faces along.
    pub fn facing(&self) -> Vec3 {
        direction(self.up().horizontal(self.state.ground.pose.rotation * FORWARD))
    }

    /// The level way that it is asked to go, with a length of up to 1.
    pub fn wish(&self) -> Vec3 {
        let direction = self.input.stride.direction;
        if is_finite(direction) {
            self.up().horizontal(direction).cap_magnitude(1.0)
        } else {
            ZERO
        }
    }

    /// What it would fall with, in m/s².
    pub fn gravity(&self) -> Vec3 {
        self.body.gravity(&self.state.ground, self.around)
    }

    /// For feeling what is round it.
    pub fn walker(&self) -> Walker<'w> {
        self.body.walker(&self.state.ground, self.around)
    }

    /// Shortens its capsule by `lowering` m, or lets it grow back if there is room.
    pub fn crouch(&mut self, lowering: f32) {
        self.body.crouch(&mut self.state.ground, lowering, self.around);
    }

    /// Has this tick's move turn the body towards `way`, in place of what its pawn asks for.
    pub fn face(&mut self, way: Vec3) {
        let up = self.up();
        let facing = self.facing();
        let to_go = up.height(facing.cross(&way)).atan2(facing.dot(&way)).to_degrees();
        let turn = if to_go.is_finite() { approach(0.0, to_go, TURN_RATE * self.dt) } else { 0.0 };
        self.input.rotation = up.turn(turn) * self.state.ground.pose.rotation;
        self.input.rotation.renormalize_fast();
    }

    /// Moves at the level part of `velocity`: over the ground, or falling.
    pub fn walk(&mut self, velocity: Vec3) -> Moved {
        let input = GroundInput::new(velocity, self.input.rotation);
        let outcome = self.body.advance(&mut self.state.ground, input, self.around, self.dt);
        self.note(outcome)
    }

    /// Moves at the whole of `velocity`, without gravity. It slides along walls and goes over steps.
    pub fn glide(&mut self, velocity: Vec3) -> Moved {
        let input = GroundInput::new(velocity, self.input.rotation);
        let outcome = self.body.glide(&mut self.state.ground, input, self.around, self.dt);
        self.note(outcome)
    }

    fn note(&mut self, (moved, effects): (Moved, Effects)) -> Moved {
        let offset = self.moved.offset + moved.offset;
        self.moved = Moved { offset, has_jumped: self.moved.has_jumped, ..moved };
        self.effects = effects;
        moved
    }
}
