//! The flight controller: from the keys to a lift and a torque.

use super::{FlightMode, Quadcopter};
use pawnkit::{
    motion::{BodyMotion, Up},
    prelude::*,
};

/// How fast each error is closed, per second: of place, of speed over the ground, of climb, of tilt and of spin.
const PLACE_RATE: f32 = 1.0;
const SPEED_RATE: f32 = 2.5;
const CLIMB_RATE: f32 = 5.0;
const TILT_RATE: f32 = 7.0;
const SPIN_RATE: f32 = 18.0;
/// The fastest that it levels itself, in radians a second.
const MOST_LEVELLING: f32 = 9.0;
/// Let go, it holds the place where it has become slower than this, in m/s, until it is pushed so many m off that.
const STOPPED: f32 = 0.4;
const LEASH: f32 = 5.0;
/// To sink, it keeps this share of its weight on its rotors, or it could not steer.
const LEAST_LIFT: f32 = 0.3;
/// In weightlessness it still tilts as if for this gravity, in m/s².
const LEAST_GRAVITY: f32 = 1.0;
/// Vectors with a shorter cross product are parallel.
const PARALLEL: f32 = 1e-6;

/// What the world does to it.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub gravity: Vec3,
    /// The air's, in m/s².
    pub drag: Vec3,
    pub dt: f32,
}

impl Quadcopter {
    /// The lift in N, and the torque in the body's frame.
    pub(super) fn demands(&mut self, body: &BodyMotion, around: Conditions) -> (f32, Vec3) {
        let intent = self.pawn.intent();
        let slides = intent.is_held(Action::SPRINT);
        let turn = if slides { 0.0 } else { intent.movement.x * self.turn_rate.to_radians() };
        let stick = Vec3::new(if slides { intent.movement.x } else { 0.0 }, intent.movement.y, intent.movement.z);
        let rotation = body.pose.rotation;
        let (lift, spin) = if self.mode() == FlightMode::Rate {
            self.let_go_of_place();
            let rate = self.max_rate.to_radians();
            (around.gravity.norm() * (1.0 + stick.y), Vec3::new(stick.z * rate, turn, -stick.x * rate))
        } else {
            let up = self.pawn.up();
            let push = self.wanted_push(body, stick, up, around);
            let own_up = rotation * UP;
            let upright = up.height(own_up);
            let lift = if upright > 0.5 { up.height(push) / upright } else { push.dot(&own_up).max(0.0) };
            let axis = own_up.cross(&push).try_normalize(PARALLEL).unwrap_or(rotation * FORWARD);
            let levelling = axis * (own_up.angle(&push) * TILT_RATE).min(MOST_LEVELLING);
            (lift, rotation.inverse() * (levelling + up.vector() * turn))
        };
        // A slow tick or a slow motor would overshoot.
        let spin_rate = SPIN_RATE.min(0.6 / around.dt.max(*self.motor_lag));
        (lift * body.mass.kilograms, body.mass.inertia * (spin - rotation.inverse() * body.spin) * spin_rate)
    }

    pub(super) fn let_go_of_place(&mut self) {
        self.live.place = None;
        self.live.height = None;
    }

    /// What the rotors should give, in m/s².
    fn wanted_push(&mut self, body: &BodyMotion, stick: Vec3, up: Up, around: Conditions) -> Vec3 {
        let centre = body.centre();
        let weight = around.gravity.norm();
        let rising = up.vector() * up.height(body.velocity);
        let to_height = hold(&mut self.live.height, centre, stick.y != 0.0, rising);
        let climb = stick.y * *self.climb_speed + up.height(to_height) * 2.0 * PLACE_RATE;
        let upward = (climb - up.height(body.velocity)) * CLIMB_RATE - up.height(around.drag);
        let upward = (weight + upward).max(weight * LEAST_LIFT).max(f32::EPSILON);

        let ahead = direction(up.horizontal(body.pose.forward()));
        let way = (ahead * stick.z + up.vector().cross(&ahead) * stick.x).cap_magnitude(1.0);
        let most_tilt = self.max_tilt.to_radians();
        let level = if self.mode() == FlightMode::Angle {
            self.live.place = None;
            direction(way) * ((way.norm() * most_tilt).tan() * upward)
        } else {
            let velocity = up.horizontal(body.velocity);
            let to_place = up.horizontal(hold(&mut self.live.place, centre, way != ZERO, velocity));
            let wanted = (way * *self.max_speed + to_place * PLACE_RATE - velocity) * SPEED_RATE;
            (wanted - up.horizontal(around.drag)).cap_magnitude(most_tilt.tan() * upward.max(LEAST_GRAVITY))
        };
        level + up.vector() * upward
    }
}

/// From `here` to the point that is held, if one is.
fn hold(held: &mut Option<Vec3>, here: Vec3, is_steered: bool, velocity: Vec3) -> Vec3 {
    let kept = held.filter(|point| (point - here).norm() < LEASH);
    *held = kept.or((velocity.norm() < STOPPED).then_some(here)).filter(|_| !is_steered);
    held.map_or(ZERO, |point| point - here)
}
