//! Steering a shot on to something that moves.

use super::Shot;
use crate::math::{direction, Vec3};

/// Seconds in which it tries to close a gap in velocity. Any shorter and it would chatter.
const RESPONSE: f32 = 0.03;
/// It closes at no less than this share of its cruise speed, however fast the target crosses.
const LEAST_CLOSING: f32 = 0.1;
/// Stands in for no time, in seconds, so that nothing is divided by zero.
const LEAST_SECONDS: f32 = 1e-6;

/// What a homing shot is after, in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Homing {
    target: Vec3,
    target_velocity: Vec3,
    cruise_speed: f32,
    most_acceleration: f32,
}

impl Homing {
    /// After the point `target`, for a shot that keeps `cruise_speed` m/s when it is on course,
    /// and can steer at `most_acceleration` m/s².
    pub fn new(target: Vec3, target_velocity: Vec3, cruise_speed: f32, most_acceleration: f32) -> Self {
        Self { target, target_velocity, cruise_speed, most_acceleration: most_acceleration.max(0.0) }
    }

    /// The push for a step of [`Shot::fly`], for a shot that falls with `gravity`.
    ///
    /// It holds the target on a constant bearing, which leads it. While the shot is still sliding
    /// across that bearing it closes no faster than it can cancel the slide, so it never circles.
    pub fn steer(&self, shot: &Shot, gravity: Vec3, seconds: f32) -> Vec3 {
        let velocity = shot.velocity();
        let offset = self.target - shot.position();
        let bearing = direction(offset);
        let crossing = across(self.target_velocity, bearing);
        let spare_speed = (self.cruise_speed.powi(2) - crossing.norm_squared()).max(0.0).sqrt();
        let closing = (spare_speed - self.target_velocity.dot(&bearing)).max(self.cruise_speed * LEAST_CLOSING);
        let seconds_to_straighten = across(velocity - self.target_velocity, bearing).norm() / self.most_acceleration;
        let closing = closing.min(offset.norm() / (2.0 * seconds_to_straighten).max(LEAST_SECONDS));
        let wanted = (self.target_velocity + bearing * closing - velocity) / RESPONSE.max(seconds) - gravity;
        self.within_its_power(wanted, bearing)
    }

    /// Turning comes before regaining speed.
    fn within_its_power(&self, wanted: Vec3, bearing: Vec3) -> Vec3 {
        let most = self.most_acceleration;
        let turn = across(wanted, bearing).cap_magnitude(most);
        let spare = (most.powi(2) - turn.norm_squared()).max(0.0).sqrt();
        (turn + bearing * wanted.dot(&bearing).clamp(-most, spare)).cap_magnitude(most)
    }
}

fn across(vector: Vec3, bearing: Vec3) -> Vec3 {
    vector - bearing * vector.dot(&bearing)
}
