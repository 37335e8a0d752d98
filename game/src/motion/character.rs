use super::{GroundMovement, Moved};
use crate::{
    engine::*,
    math::{approach_vector, horizontal, Quat, Vec3},
    script::{Check, Live, Setting, Tick},
};

/// Walking, sprinting, crouching and jumping, on top of [`GroundMovement`].
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct CharacterMovement {
    /// Walking speed in m/s, measured level, on slopes too.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(6.0.into())]
    pub speed: Setting<f32>,
    /// Seconds from rest to walking speed, and back. Raise it for a heavier feel.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.12.into())]
    pub acceleration_time: Setting<f32>,
    /// How many times faster it goes while sprinting.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    #[default(1.6.into())]
    pub sprint_factor: Setting<f32>,
    /// The share of its speed that it keeps while crouched.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.45.into())]
    pub crouch_factor: Setting<f32>,
    /// The share of its height that it keeps while crouched.
    #[reflect(min_value = 0.1, max_value = 1.0)]
    #[default(0.62.into())]
    pub crouch_height_factor: Setting<f32>,
    /// The share of its acceleration that it keeps in the air. At 0 a jump cannot be steered.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.35.into())]
    pub air_control: Setting<f32>,
    /// Upward speed at take-off, in m/s. 4.2 clears 0.9 m; twice the speed, four times the height.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(4.2.into())]
    pub jump_speed: Setting<f32>,
    /// Seconds after walking off an edge in which it can still jump.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.15.into())]
    pub edge_grace: Setting<f32>,
    /// Seconds before landing in which a jump is kept for the landing.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.2.into())]
    pub landing_grace: Setting<f32>,
    /// Its size, and what it can climb.
    pub ground: GroundMovement,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    velocity: Vec3,
    edge_grace_left: f32,
    jump_wanted_for: f32,
    lowered_by: f32,
}

/// What is asked of a [`CharacterMovement`] in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// Where to walk, in the world. A length of 1 or more is full speed.
    pub direction: Vec3,
    /// Whether sprint is held.
    pub sprint: bool,
    /// Whether crouch is held.
    pub crouch: bool,
    /// Whether jump was pressed in this tick.
    pub jump: bool,
}

impl CharacterMovement {
    /// How far below its full height it is, in m.
    pub fn lowered_by(&self) -> f32 {
        self.live.lowered_by
    }

    /// Forgets its motion. Call it after a teleport.
    pub fn stop(&mut self) {
        *self.live = State::default();
        self.ground.stop();
    }

    /// Moves the node for one tick, and turns it to `rotation`.
    pub fn step(&mut self, tick: &mut Tick, stride: Stride, rotation: Quat) -> Moved {
        let crouch_depth = *self.ground.height * (1.0 - *self.crouch_height_factor);
        self.live.lowered_by = self.ground.lower(tick, if stride.crouch { crouch_depth } else { 0.0 });
        self.jump_if_wanted(stride.jump, tick.dt);

        let gait = match self.live.lowered_by > 0.0 {
            true => *self.crouch_factor,
            false if stride.sprint => *self.sprint_factor,
            false => 1.0,
        };
        let wanted = horizontal(stride.direction).cap_magnitude(1.0) * *self.speed * gait;
        let grip = if self.ground.is_grounded() { 1.0 } else { *self.air_control };
        let acceleration = self.speed.max(self.live.velocity.norm()) / self.acceleration_time.max(1e-4);
        self.live.velocity = approach_vector(self.live.velocity, wanted, acceleration * grip * tick.dt);

        let moved = self.ground.step(tick, self.live.velocity, rotation);
        // Speed into a wall is kept while it pushes on, so it clears the top of a jump at full pace.
        if moved.wall.is_some_and(|wall| wanted.dot(&horizontal(wall.normal)) >= 0.0) {
            self.live.velocity = (horizontal(moved.offset) / tick.dt).cap_magnitude(self.live.velocity.norm());
        }
        moved
    }

    /// See [`GroundMovement::after_physics`].
    pub fn after_physics(&mut self, tick: &mut Tick) -> f32 {
        self.ground.after_physics(tick)
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        self.ground.check(check);
    }

    fn jump_if_wanted(&mut self, is_pressed: bool, dt: f32) {
        let state = &mut *self.live;
        state.jump_wanted_for = if is_pressed { *self.landing_grace + 1e-4 } else { state.jump_wanted_for - dt };
        state.edge_grace_left =
            if self.ground.is_grounded() { *self.edge_grace + 1e-4 } else { state.edge_grace_left - dt };
        if state.jump_wanted_for > 0.0 && state.edge_grace_left > 0.0 {
            (state.jump_wanted_for, state.edge_grace_left) = (0.0, 0.0);
            self.ground.jump(*self.jump_speed);
        }
    }
}
