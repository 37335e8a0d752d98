//! Where each wheel is and points, and what its spring, its brake and the engine ask of its tyre.

use super::{
    state::{partner, REAR},
    tyres::Patch,
    Wheels, WheelsState,
};
use crate::{
    collide::Contact,
    math::{approach, between, Pose, Vec3, LEFT, UP},
    motion::{Drive, Pedals, Surroundings},
};
use std::f32::consts::TAU;

/// How many times stiffer than its spring a wheel's bump stop is.
const BUMP_STOP: f32 = 12.0;
/// Rear tyres grip a little better, so at the limit the car runs wide instead of spinning.
const REAR_GRIP: f32 = 1.12;
/// The drag of tyres and engine, in m/s².
const ROLLING_DRAG: f32 = 0.15;
/// The cosine of the steepest ground that a wheel stands on, in the car's frame.
const STEEPEST_GROUND: f32 = 0.3;
/// How fast a wheel drops in the air, in m/s.
const DROOP_SPEED: f32 = 2.0;

/// What one tyre is to do.
struct Duty {
    /// Of the engine's push.
    drive_share: f32,
    /// Of `braking`.
    brake_share: f32,
    /// Of `grip`.
    grip_share: f32,
    /// Of its grip, that driving and braking may take from cornering.
    along_share: f32,
}

impl WheelsState {
    /// Ackermann's rule: every wheel circles the same point, abeam of the rear axle. Returns the way each axle points.
    pub(super) fn steer(&mut self, degrees: f32) -> [Vec3; 4] {
        let curvature = degrees.to_radians().tan() / self.wheelbase();
        let rear = self.axle(REAR);
        let mut axles = [LEFT; 4];
        for (wheel, axle) in self.wheels[..REAR].iter_mut().zip(&mut axles) {
            let from_rear = wheel.rest.position - rear;
            *axle = Vec3::new(1.0 - from_rear.x * curvature, 0.0, -from_rear.z * curvature);
            wheel.steer = (-axle.z).atan2(axle.x).to_degrees();
        }
        axles
    }
}

impl Wheels {
    /// Puts each wheel on the ground that it can reach, and returns that ground.
    pub(super) fn feel_ground(
        &self,
        state: &mut WheelsState,
        car: &Pose,
        gravity: f32,
        around: &Surroundings,
        dt: f32,
    ) -> [Option<Contact>; 4] {
        let up = car.rotation * UP;
        let droop = self.droop(gravity);
        let above_ground = *self.travel + *self.wheel_radius;
        let tops: [Vec3; 4] =
            std::array::from_fn(|index| car.point(state.wheels[index].rest.position) + up * *self.travel);
        let hits = around.solids.rays(tops, up * -(above_ground + droop), around.filter);
        std::array::from_fn(|index| {
            // What has come down over a wheel is not its ground.
            let hit = hits[index].filter(|hit| hit.share > 0.0);
            let ground = hit.map(|hit| hit.contact).filter(|ground| ground.normal.dot(&up) > STEEPEST_GROUND);
            let wheel = &mut state.wheels[index];
            wheel.compression = match ground {
                Some(ground) => above_ground - (tops[index] - ground.point).dot(&up),
                None => approach(wheel.compression, -droop, DROOP_SPEED * dt),
            };
            ground
        })
    }

    /// The forces and limits of a tyre, still without its directions.
    pub(super) fn patch(
        &self,
        state: &WheelsState,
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
        let twist = wheel.compression - state.wheels[partner(index)].compression;
        let squeeze = wheel.compression + *self.anti_roll * twist + past_stop * BUMP_STOP;
        let duty = self.duty(index, pedals);
        Patch {
            spring_force: carried * (gravity + rate * rate * squeeze),
            damping: carried * rate * (2.0 * *self.damping * stiffening.sqrt() + rate * stiffening * dt),
            drive: pedals.push * duty.drive_share,
            brake: kilograms * (*self.braking * duty.brake_share + ROLLING_DRAG / 4.0),
            grip: *self.grip * duty.grip_share,
            along_share: duty.along_share,
            ..Patch::default()
        }
    }

    fn duty(&self, index: usize, pedals: Pedals) -> Duty {
        let is_rear = index >= REAR;
        let drive_share = match (pedals.drive, is_rear) {
            (Drive::All, _) => 0.25,
            (Drive::Front, false) | (Drive::Rear, true) => 0.5,
            _ => 0.0,
        };
        if is_locked(index, pedals) {
            Duty { drive_share: 0.0, brake_share: 0.5, grip_share: *self.handbrake_grip, along_share: 0.75 }
        } else if is_rear {
            Duty { drive_share, brake_share: pedals.brake * 0.14, grip_share: REAR_GRIP, along_share: 0.25 }
        } else {
            Duty { drive_share, brake_share: pedals.brake * 0.36, grip_share: 1.0, along_share: 0.65 }
        }
    }
}

pub(super) fn is_locked(index: usize, pedals: Pedals) -> bool {
    pedals.handbrake && index >= REAR
}
