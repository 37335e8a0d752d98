use crate::math::Vec3;
use fyrox::core::log::Log;

/// The fastest that a script may send something, in m/s.
pub const MOST_SPEED: f32 = 1e5;

/// Whether a script may give something this velocity. If not, that is logged.
pub fn can_be_set(velocity: Vec3) -> bool {
    let speed = velocity.norm();
    let is_sane = speed <= MOST_SPEED;
    if !is_sane {
        Log::err(format!(
            "A movement was given a speed of {speed}, so it took no notice. Give it up to {MOST_SPEED} m/s."
        ));
    }
    is_sane
}
