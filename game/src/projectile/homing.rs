use crate::math::{direction, Vec3};

/// Seconds in which it tries to close a gap in velocity. Any shorter and it would chatter.
const RESPONSE: f32 = 0.03;

/// What a homing shot is after.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quarry {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The speed that the shot keeps when it is on course.
    pub cruise_speed: f32,
    pub most_acceleration: f32,
}

impl Quarry {
    /// Holds the quarry on a constant bearing, which leads it. While the shot is still sliding
    /// across that bearing it closes no faster than it can cancel the slide, so it never circles.
    pub fn steer(&self, position: Vec3, velocity: Vec3, gravity: Vec3, seconds: f32) -> Vec3 {
        let offset = self.position - position;
        let bearing = direction(offset);
        let across = |vector: Vec3| vector - bearing * vector.dot(&bearing);
        let spare_speed = (self.cruise_speed.powi(2) - across(self.velocity).norm_squared()).max(0.0).sqrt();
        let closing = (spare_speed - self.velocity.dot(&bearing)).max(self.cruise_speed * 0.1);
        let seconds_to_straighten = across(velocity - self.velocity).norm() / self.most_acceleration;
        let closing = closing.min(offset.norm() / (2.0 * seconds_to_straighten).max(1e-6));
        let wanted = (self.velocity + bearing * closing - velocity) / RESPONSE.max(seconds) - gravity;
        // Turning comes before regaining speed.
        let turn = across(wanted).cap_magnitude(self.most_acceleration);
        let spare = (self.most_acceleration.powi(2) - turn.norm_squared()).max(0.0).sqrt();
        (turn + bearing * wanted.dot(&bearing).clamp(-self.most_acceleration, spare))
            .cap_magnitude(self.most_acceleration)
    }
}
