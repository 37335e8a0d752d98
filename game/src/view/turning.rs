use crate::math::{horizontal, wrap_degrees, Angles, Vec3};

/// Looking straight up or down, it turns about the vertical by at most so many degrees a second.
const SLOWEST_SPIN: f32 = 200.0;
/// Within this share of its length of the vertical, an offset has no bearing.
const UPRIGHT: f32 = 0.02;
/// A point nearer than this, in m, is in no direction.
const TOO_NEAR: f32 = 1e-3;

/// How a camera looks along `offset`, a tick of `dt` after it looked along `last`. It does not flip as a target passes
/// over or under it, but swings round. With an endless `dt` it is there at once.
pub fn turned_to(offset: Vec3, last: Angles, dt: f32) -> Angles {
    let distance = offset.norm();
    if distance < TOO_NEAR {
        return last;
    }
    let wanted = Angles::facing(offset);
    let has_bearing = horizontal(offset).norm() > UPRIGHT * distance;
    let to_go = if has_bearing { wrap_degrees(wanted.yaw - last.yaw) } else { 0.0 };
    let most = SLOWEST_SPIN * dt / (offset.y / distance).powi(2).max(f32::EPSILON);
    Angles::new(wrap_degrees(last.yaw + to_go.clamp(-most, most)), wanted.pitch, 0.0)
}
