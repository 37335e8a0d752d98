//! Where each wheel is, and what its spring, its brake and the engine ask of its tyre.

use super::{roles::Roles, tyres::Patch, PerWheel, Wheels, WheelsState};
use crate::{
    collide::{Contact, Sweep},
    math::{approach, between, Pose, Vec3, UP},
    motion::{Pedals, Surroundings},
};
use std::f32::consts::TAU;

/// How many times stiffer than its spring a wheel's bump stop is.
const BUMP_STOP: f32 = 12.0;
/// The drag of tyres and engine, in m/s².
const ROLLING_DRAG: f32 = 0.15;
/// The cosine of the steepest ground that a wheel stands on, in the car's frame.
const STEEPEST_GROUND: f32 = 0.3;
/// How fast a wheel drops in the air, in m/s.
const DROOP_SPEED: f32 = 2.0;
/// Ground of this friction or more gives a tyre all of its grip, and none gives it less than that share.
const FULL_FRICTION: f32 = 0.7;
const LEAST_GRIP_SHARE: f32 = 0.05;

impl Wheels {
    /// Lowers each wheel, as a ball, onto the ground that it can reach, and adds that ground to `found`.
    /// To return a list would be to copy its room for every wheel that a vehicle can have.
    pub(super) fn feel_ground(
        &self,
        state: &mut WheelsState,
        car: &Pose,
        gravity: f32,
        (around, dt): (&Surroundings, f32),
        found: &mut PerWheel<Option<Contact>>,
    ) {
        let up = car.rotation * UP;
        let radius = *self.wheel_radius;
        let travel = *self.travel;
        let droop = self.droop(gravity);
        let tops: PerWheel<Vec3> = state.wheels.iter().map(|it| car.point(it.rest.position) + up * travel).collect();
        let stroke = travel + droop;
        // What has come down over a wheel is not its ground.
        let is_ground = |hit: &Sweep| hit.share > 0.0 && hit.contact.normal.dot(&up) > STEEPEST_GROUND;
        let hits = around.solids.sweep_balls(&tops, radius, up * -stroke, around.filter);
        let grounds = state.wheels.iter_mut().zip(&tops).zip(hits).map(|((wheel, &top), hit)| {
            let (ground, lowered) = match hit {
                Some(hit) if is_ground(&hit) => (Some(hit.contact), hit.share * stroke),
                // Past its bump stop or against a wall, a ray still finds what is under it.
                Some(_) => {
                    let ray = around.solids.ray(top, up * -(stroke + radius), around.filter).filter(is_ground);
                    (ray.map(|hit| hit.contact), ray.map_or(0.0, |hit| hit.share * (stroke + radius) - radius))
                }
                None => (None, 0.0),
            };
            let hanging = || approach(wheel.compression, -droop, DROOP_SPEED * dt);
            wheel.compression = if ground.is_some() { travel - lowered } else { hanging() };
            ground
        });
        found.extend(grounds);
    }

    /// The forces and limits of a tyre on full friction, still without its directions.
    pub(super) fn patch(
        &self,
        (state, roles): (&WheelsState, Roles),
        index: usize,
        kilograms: f32,
        gravity: f32,
        pedals: Pedals,
        dt: f32,
    ) -> Patch {
        let wheel = &state.wheels[index];
        let carried = kilograms * wheel.share;
        let rate = TAU * *self.spring_frequency;
        let past_stop = between(wheel.compression - *self.travel, 0.0, *self.travel);
        let stiffening = if past_stop > 0.0 { BUMP_STOP } else { 1.0 };
        let twist = wheel.compression - state.wheels.get(wheel.partner as usize).unwrap_or(wheel).compression;
        let squeeze = wheel.compression + *self.anti_roll * twist + past_stop * BUMP_STOP;
        let duty = self.duty(roles, index, pedals);
        Patch {
            spring_force: carried * (gravity + rate * rate * squeeze),
            damping: carried * rate * (2.0 * *self.damping * stiffening.sqrt() + rate * stiffening * dt),
            drive: pedals.push * duty.drive_share,
            brake: kilograms * (*self.braking * duty.brake_share + ROLLING_DRAG / state.wheels.len() as f32),
            grip: *self.grip * duty.grip_share,
            along_share: duty.along_share,
            ..Patch::default()
        }
    }
}

/// Of a tyre's grip. The engine gives a collider a friction of 0 until someone sets it, so that is no ice.
pub(super) fn grip_share(friction: f32) -> f32 {
    if friction > 0.0 {
        (friction / FULL_FRICTION).clamp(LEAST_GRIP_SHARE, 1.0)
    } else {
        1.0
    }
}
