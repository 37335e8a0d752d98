//! Flying with assists: from a wanted bank and climb to the flaps that give them.

use super::{airframe::Airframe, Plane};
use pawnkit::{motion::BodyMotion, prelude::*};

/// How fast each error is closed, per second: of bank, of climb, of sideslip, of the margin to a stall, and of spin.
const BANK_RATE: f32 = 2.5;
const CLIMB_RATE: f32 = 1.2;
const SLIP_RATE: f32 = 2.0;
const MARGIN_RATE: f32 = 3.0;
const SPIN_RATE: f32 = 8.0;
/// In radians a second.
const MOST_ROLLING: f32 = 1.6;
const MOST_PITCHING: f32 = 0.7;
/// It keeps so many degrees clear of a stall.
const STALL_MARGIN: f32 = 2.5;
/// It lowers its nose to keep so many times its stalling speed: by so many radians for each m/s that it lacks.
const SAFE_SPEED: f32 = 1.35;
const DIVE_PER_SPEED: f32 = 0.035;
/// However slow, it may bank so many radians.
const LEAST_BANK: f32 = 0.35;
/// On its wheels it lifts its nose to so many radians.
const TAKE_OFF_PITCH: f32 = 0.16;

/// How it is flying.
pub(super) struct Flight<'a> {
    pub body: &'a BodyMotion,
    pub airframe: &'a Airframe,
    /// Through the air.
    pub velocity: Vec3,
    pub gravity: Vec3,
    /// Of all but the wings and gravity, in N.
    pub other_force: Vec3,
    pub is_on_wheels: bool,
}

impl Plane {
    /// From -1 to 1, about the body's axes.
    pub(super) fn assisted_controls(&self, flight: &Flight, dt: f32) -> Vec3 {
        let Flight { body, airframe, .. } = flight;
        let spin = body.pose.rotation.inverse() * body.spin;
        let stick = self.live.stick;
        if flight.is_on_wheels {
            // The wheels bear on it too, so the flaps cannot be worked out. It pulls until its nose is up.
            let pitch = self.pawn.in_frame(body.pose.rotation).pitch.to_radians();
            let pull = stick.y * (1.0 - pitch / TAKE_OFF_PITCH) * 1.5 - spin.x;
            return Vec3::new(pull.clamp(-1.0, 1.0), stick.x, 0.0);
        }
        let wanted = self.spin_in_air(flight);
        let lacking = body.mass.inertia * (wanted - spin) * SPIN_RATE.min(0.5 / dt) - airframe.torque;
        lacking.zip_map(&airframe.authority, |lacking, most| (lacking / most.max(1.0)).clamp(-1.0, 1.0))
    }

    /// In its own frame, in radians a second.
    fn spin_in_air(&self, flight: &Flight) -> Vec3 {
        let Flight { body, airframe, velocity, .. } = *flight;
        let stick = self.live.stick;
        let weight = flight.gravity.norm() * body.mass.kilograms;
        let speed = velocity.norm().max(1.0);
        let safe_speed = airframe.stall_speed(weight) * SAFE_SPEED;
        let up = body.pose.rotation.inverse() * self.pawn.up().vector();

        // To the left.
        let bank = (-up.x).atan2(up.y);
        let steepest = (0.9 * safe_speed / speed).powi(2).min(1.0).acos().max(LEAST_BANK);
        let wanted_bank = stick.x * self.max_bank.to_radians().min(steepest);
        let rolling = (wrap_degrees((wanted_bank - bank).to_degrees()).to_radians() * BANK_RATE)
            .clamp(-MOST_ROLLING, MOST_ROLLING);

        let climb = (self.pawn.up().height(velocity) / speed).clamp(-1.0, 1.0).asin();
        let spare = (airframe.force + flight.other_force).dot(&velocity) / speed / weight.max(f32::EPSILON);
        let sustained = (spare + (speed - safe_speed) * DIVE_PER_SPEED).max(-self.max_climb.to_radians());
        let wanted_climb = (-stick.y * self.max_climb.to_radians()).min(sustained);
        let turning = flight.gravity.norm() * bank.clamp(-1.3, 1.3).tan() / speed * f32::from(up.y > 0.0);
        let pulling = turning * -up.x + (wanted_climb - climb) * CLIMB_RATE * up.y.signum();
        let most_pull = (airframe.stall_margin - STALL_MARGIN).to_radians() * MARGIN_RATE
            + ((airframe.force + flight.other_force).dot(&(body.pose.rotation * UP)) - weight * up.y)
                / (body.mass.kilograms * speed);

        let local = body.pose.rotation.inverse() * velocity;
        let yawing = flight.gravity.norm() * -up.x / speed + local.x / speed * SLIP_RATE;
        Vec3::new(-pulling.min(most_pull).clamp(-MOST_PITCHING, MOST_PITCHING), yawing, -rolling)
    }
}
