//! What a character is doing, as far as its animation is concerned.

use super::gait::Gait;
use fyrox::{generic_animation::machine::Parameter, scene::animation::absm::Machine};
use pawnkit::{motion::CharacterMovement, prelude::*};

/// Slower than this, in m/s, it is shown standing. From the second on, it runs.
const MOVING_SPEED: f32 = 0.2;
const RUNNING_SPEED: f32 = 3.0;
/// From this level speed on, in m/s, it is shown swimming and not floating.
const SWIMMING_SPEED: f32 = 0.8;
/// While its speed changes faster than this, in m/s², it is on its way to or from a run, and is not shown walking.
const STEADY: f32 = 5.0;
/// Once it falls this fast, in m/s, its jump is over.
const FALLING_SPEED: f32 = 1.0;
const RULES: [&str; 7] = ["moving", "grounded", "crouched", "swimming", "climbing", "mantling", "seated"];

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Moment {
    pub gait: Gait,
    /// The speed that its clip is to suit, in m/s. Down a ladder it is negative.
    pub pace: f32,
    /// Left and forward, in m/s.
    velocity: Vec2,
    rules: [bool; RULES.len()],
}

impl Moment {
    /// `velocity` is its own, in the world.
    pub fn of(movement: &CharacterMovement, velocity: Vec3, before: Option<Self>, dt: f32) -> Self {
        let ground = movement.ground.state();
        let local = ground.pose.rotation.inverse() * velocity;
        let speed = local.xz().norm();
        let before = before.unwrap_or_default();
        let is_moving = speed > MOVING_SPEED;
        let is_crouched = ground.lowered_by() > 0.0;
        let is_steady = (speed - before.velocity.norm()).abs() < STEADY * dt;
        let (gait, pace) = match movement.mode() {
            "swim" if speed > SWIMMING_SPEED => (Gait::Swim, local.norm()),
            "swim" => (Gait::Tread, SWIMMING_SPEED),
            "climb" => (Gait::Climb, local.y),
            "mantle" => (Gait::Mantle, local.norm()),
            "seated" => (Gait::Sit, 0.0),
            _ if !ground.is_grounded() && ground.vertical_speed() < -FALLING_SPEED => (Gait::Fall, speed),
            _ if !ground.is_grounded() => (Gait::Jump, speed),
            _ if is_crouched => (if is_moving { Gait::Sneak } else { Gait::Crouch }, speed),
            _ if !is_moving => (Gait::Idle, speed),
            _ if speed >= RUNNING_SPEED => (Gait::Run, speed),
            _ if !is_steady && matches!(before.gait, Gait::Idle | Gait::Run) => (before.gait, speed),
            _ => (Gait::Walk, speed),
        };
        let is_swimming = matches!(gait, Gait::Swim | Gait::Tread);
        // A machine that knows nothing of seats shows a crouch.
        let is_seated = gait == Gait::Sit;
        let (is_grounded, is_crouched) = (ground.is_grounded() || is_seated, is_crouched || is_seated);
        let rules =
            [is_moving, is_grounded, is_crouched, is_swimming, gait == Gait::Climb, gait == Gait::Mantle, is_seated];
        Self { gait, pace, velocity: local.xz(), rules }
    }

    pub fn has_same_rules(&self, other: &Self) -> bool {
        self.rules == other.rules
    }

    /// Gives `machine` the parameters that differ from those `before`.
    pub fn tell(&self, machine: &mut Machine, before: Option<Self>) {
        if before.is_none_or(|before| before.velocity != self.velocity) {
            machine.set_parameter("speed", Parameter::Weight(self.velocity.norm()));
            machine.set_parameter("direction", Parameter::Weight(self.velocity.x.atan2(self.velocity.y).to_degrees()));
            machine.set_parameter("velocity", Parameter::SamplingPoint(self.velocity));
        }
        if before.is_none_or(|before| before.rules != self.rules) {
            for (name, value) in RULES.into_iter().zip(self.rules) {
                machine.set_parameter(name, Parameter::Rule(value));
            }
        }
    }
}
