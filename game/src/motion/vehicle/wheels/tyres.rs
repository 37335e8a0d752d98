//! The forces between the tyres and the ground in one tick.
//!
//! Springs and friction are solved together for the velocity at the end of the tick. That is why
//! a car neither shakes at 30 ticks a second nor creeps on a slope.

use crate::math::{Vec3, ZERO};
use fyrox::core::algebra::Matrix3;
use parry3d::glamx::{Mat3A, Vec3A};

const MOST_ROUNDS: usize = 4;
/// A round that changes the car's velocity by less than this, in m/s a second, is the last.
const SETTLED: f32 = 0.02;

/// The car as it would be at the end of the tick if the tyres did nothing. The vectors are SIMD ones, for speed.
pub(super) struct Chassis {
    velocity: Vec3A,
    spin: Vec3A,
    inverse_mass: f32,
    inverse_inertia: Mat3A,
}

fn wide(vector: Vec3) -> Vec3A {
    Vec3A::from_array(vector.into())
}

impl Chassis {
    /// `inverse_inertia` is in the body's frame.
    pub fn new(
        velocity: Vec3,
        spin: Vec3,
        kilograms: f32,
        inverse_inertia: &Matrix3<f32>,
        turn: &Matrix3<f32>,
    ) -> Self {
        let inner = Mat3A::from_cols_slice(inverse_inertia.as_slice());
        let turn = Mat3A::from_cols_slice(turn.as_slice());
        Self {
            velocity: wide(velocity),
            spin: wide(spin),
            inverse_mass: 1.0 / kilograms,
            inverse_inertia: turn * inner * turn.transpose(),
        }
    }
}

/// One of the three directions in which a tyre pushes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    axis: Vec3A,
    lever: Vec3A,
    spin_per_impulse: Vec3A,
    speed_per_impulse: f32,
    impulse_per_speed: f32,
    ground_speed: f32,
    pub impulse: f32,
}

impl Row {
    /// `arm` runs from the centre of mass to the contact. It starts from `impulse`, last tick's.
    #[inline]
    pub fn new(chassis: &mut Chassis, axis: Vec3, arm: Vec3, ground_velocity: Vec3, impulse: f32) -> Self {
        let ground_speed = ground_velocity.dot(&axis);
        let axis = wide(axis);
        let lever = wide(arm).cross(axis);
        let spin_per_impulse = chassis.inverse_inertia * lever;
        let speed_per_impulse = chassis.inverse_mass + lever.dot(spin_per_impulse);
        let mut row = Self {
            axis,
            lever,
            spin_per_impulse,
            speed_per_impulse,
            impulse_per_speed: 1.0 / speed_per_impulse,
            ground_speed,
            impulse: 0.0,
        };
        row.set(chassis, impulse);
        row
    }

    pub fn speed(&self, chassis: &Chassis) -> f32 {
        (chassis.velocity * self.axis + chassis.spin * self.lever).element_sum() - self.ground_speed
    }

    fn impulse_to_stop(&self, chassis: &Chassis) -> f32 {
        self.impulse - self.speed(chassis) * self.impulse_per_speed
    }

    fn set(&mut self, chassis: &mut Chassis, impulse: f32) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        chassis.velocity += self.axis * (change * chassis.inverse_mass);
        chassis.spin += self.spin_per_impulse * change;
    }
}

/// A tyre on the ground. Forces are in N.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    pub up: Row,
    pub along: Row,
    pub across: Row,
    pub spring_force: f32,
    /// N for each m/s of compression, with the spring's growth over the tick.
    pub damping: f32,
    pub drive: f32,
    pub brake: f32,
    pub grip: f32,
    /// The share of the grip that driving and braking may take from cornering.
    pub along_share: f32,
}

impl Patch {
    pub fn impulse(&self) -> Vec3 {
        self.total(|row| row.axis)
    }

    fn total(&self, direction: fn(&Row) -> Vec3A) -> Vec3 {
        [&self.up, &self.along, &self.across]
            .into_iter()
            .map(|row| direction(row) * row.impulse)
            .sum::<Vec3A>()
            .to_array()
            .into()
    }

    fn bear_load(&mut self, chassis: &mut Chassis, dt: f32) {
        let wanted = dt * (self.spring_force - self.damping * self.up.speed(chassis));
        let firmness = 1.0 / (1.0 + dt * self.damping * self.up.speed_per_impulse);
        self.up.set(chassis, (self.up.impulse + (wanted - self.up.impulse) * firmness).max(0.0));
    }

    fn grip_ground(&mut self, chassis: &mut Chassis, dt: f32) {
        let budget = self.grip * self.up.impulse;
        let left_by = |used: f32| (budget * budget - used * used).max(0.0).sqrt();
        let limited = |value: f32, limit: f32| value.min(limit).max(-limit);
        let rolling = self.drive * dt + limited(self.along.impulse_to_stop(chassis) - self.drive * dt, self.brake * dt);
        let along_limit = left_by(self.across.impulse_to_stop(chassis)).max(budget * self.along_share);
        self.along.set(chassis, limited(rolling, along_limit));
        self.across.set(chassis, limited(self.across.impulse_to_stop(chassis), left_by(self.along.impulse)));
    }
}

/// The force and the torque on the car.
pub(super) fn solve(chassis: &mut Chassis, patches: &mut [Option<Patch>], dt: f32) -> (Vec3, Vec3) {
    let count = patches.len();
    for round in 0..MOST_ROUNDS {
        let Chassis { velocity, spin, .. } = *chassis;
        // Going round both ways in turn keeps the car from pulling to one side.
        let order = if round % 2 == 0 { [0, 3, 1, 2] } else { [1, 2, 0, 3] };
        let others = (4..count).map(|index| if round % 2 == 0 { index } else { count + 3 - index });
        for index in order.into_iter().chain(others) {
            if let Some(patch) = &mut patches[index] {
                patch.bear_load(chassis, dt);
                patch.grip_ground(chassis, dt);
            }
        }
        let change = (chassis.velocity - velocity).abs().max((chassis.spin - spin).abs());
        if round > 0 && change.max_element() < SETTLED * dt {
            break;
        }
    }
    let mut force = ZERO;
    let mut torque = ZERO;
    for patch in patches.iter().flatten() {
        force += patch.impulse() / dt;
        torque += patch.total(|row| row.lever) / dt;
    }
    (force, torque)
}
