//! Which wheels steer and which are driven, and what each is to do.

use super::{
    state::{PerWheel, LEAST_WHEELBASE, REAR},
    Wheels, WheelsState,
};
use crate::{
    math::{Vec3, LEFT},
    motion::{Drive, Pedals},
};

/// Rear tyres grip a little better, so at the limit the car runs wide instead of spinning.
const REAR_GRIP: f32 = 1.12;
/// A front brake is to a rear one as these are.
const FRONT_BRAKE: f32 = 0.36;
const REAR_BRAKE: f32 = 0.14;

/// Each has a bit for each wheel.
#[derive(Clone, Copy)]
pub(super) struct Roles {
    all: u32,
    rear: u32,
    steered: u32,
    driven: u32,
}

/// What one tyre is to do.
pub(super) struct Duty {
    /// Of the engine's push.
    pub drive_share: f32,
    /// Of `braking`.
    pub brake_share: f32,
    /// Of `grip`.
    pub grip_share: f32,
    /// Of its grip, that driving and braking may take from cornering.
    pub along_share: f32,
}

fn bits(flags: impl Iterator<Item = bool>) -> u32 {
    flags.enumerate().map(|(index, is_set)| u32::from(is_set) << index).sum()
}

fn has(bits: u32, index: usize) -> bool {
    bits >> index & 1 == 1
}

impl Wheels {
    pub(super) fn roles(&self, state: &WheelsState, drive: Drive) -> Roles {
        let all = bits(state.wheels.iter().map(|_| true));
        let rear = bits(state.wheels.iter().map(|wheel| wheel.is_rear));
        let listed = |list: &[_]| (!list.is_empty()).then(|| all & bits(self.nodes().map(|node| list.contains(&node))));
        let by_drive = match drive {
            Drive::Front => all & !rear,
            Drive::Rear => rear,
            Drive::All => all,
        };
        let steered = listed(&self.steered).unwrap_or((1 << REAR) - 1);
        Roles { all, rear, steered, driven: listed(&self.driven).unwrap_or(by_drive) }
    }

    pub(super) fn duty(&self, roles: Roles, index: usize, pedals: Pedals) -> Duty {
        let count = |bits: u32| bits.count_ones() as f32;
        let drive_share = if has(roles.driven, index) { 1.0 / count(roles.driven) } else { 0.0 };
        let brake = pedals.brake / (FRONT_BRAKE * count(roles.all & !roles.rear) + REAR_BRAKE * count(roles.rear));
        if !has(roles.rear, index) {
            Duty { drive_share, brake_share: brake * FRONT_BRAKE, grip_share: 1.0, along_share: 0.65 }
        } else if pedals.handbrake {
            let brake_share = 1.0 / count(roles.rear);
            Duty { drive_share: 0.0, brake_share, grip_share: *self.handbrake_grip, along_share: 0.75 }
        } else {
            Duty { drive_share, brake_share: brake * REAR_BRAKE, grip_share: REAR_GRIP, along_share: 0.25 }
        }
    }
}

impl WheelsState {
    /// Ackermann's rule: every wheel circles the same point, abeam of those that do not steer.
    /// Returns the way each axle points.
    pub(super) fn steer(&mut self, roles: Roles, degrees: f32) -> PerWheel<Vec3> {
        let places = |bits: u32| {
            let chosen = self.wheels.iter().enumerate().filter(move |&(index, _)| has(bits, index));
            chosen.map(|(_, wheel)| wheel.rest.position)
        };
        let fixed = if roles.steered == roles.all { roles.all } else { roles.all & !roles.steered };
        let pivot = places(fixed).sum::<Vec3>() / fixed.count_ones() as f32;
        let reach = places(roles.steered).map(|place| (place.z - pivot.z).abs()).fold(LEAST_WHEELBASE, f32::max);
        let curvature = degrees.to_radians().tan() / reach;
        let axles = self.wheels.iter_mut().enumerate().map(|(index, wheel)| {
            if degrees == 0.0 || !has(roles.steered, index) {
                wheel.steer = 0.0;
                return LEFT;
            }
            let from_pivot = wheel.rest.position - pivot;
            let axle = Vec3::new(1.0 - from_pivot.x * curvature, 0.0, -from_pivot.z * curvature);
            wheel.steer = (-axle.z).atan2(axle.x).to_degrees();
            axle
        });
        axles.collect()
    }
}
