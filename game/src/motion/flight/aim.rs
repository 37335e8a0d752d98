//! Closed forms for flight without drag or walls.

use crate::math::{horizontal, Angles, Vec3};

/// The two ways to reach a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaunchAngles {
    /// The flat, quick one.
    pub low: Angles,
    /// The lob.
    pub high: Angles,
}

/// How to aim at `speed` m/s to pass through `offset` from the muzzle, under a downward `gravity`
/// in m/s². `None` if it is out of reach. Where down is not -Y, work in a [`GravityFrame`](super::GravityFrame).
pub fn launch_angles(offset: Vec3, speed: f32, gravity: f32) -> Option<LaunchAngles> {
    let straight = Angles::facing(offset);
    let [range, rise, speed, gravity] = [horizontal(offset).norm(), offset.y, speed, gravity].map(f64::from);
    let room = speed.powi(4) - gravity * (gravity * range * range + 2.0 * rise * speed * speed);
    if !(room >= 0.0 && room.is_finite() && speed > 0.0) {
        return None;
    }
    let sum = speed * speed + room.sqrt();
    // In this form the low angle stays exact as gravity goes to zero.
    let low = (gravity * range * range + 2.0 * rise * speed * speed).atan2(range * sum);
    let high = if gravity == 0.0 { low } else { (sum * gravity.signum()).atan2(gravity.abs() * range) };
    let pitched = |radians: f64| Angles { pitch: radians.to_degrees() as f32, ..straight };
    Some(LaunchAngles { low: pitched(low), high: pitched(high) })
}

/// The position and velocity on a fixed arc, by time alone.
pub fn arc_at(start: Vec3, velocity: Vec3, gravity: Vec3, seconds: f32) -> (Vec3, Vec3) {
    (start + (velocity + gravity * (seconds / 2.0)) * seconds, velocity + gravity * seconds)
}
