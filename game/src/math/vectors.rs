//! Vectors and plain numbers.

use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};

/// A shorter vector has no direction.
const NO_LENGTH: f32 = 1e-12;

/// Two numbers: a place on the screen, or a stick's position.
pub type Vec2 = Vector2<f32>;
/// A point or a direction.
pub type Vec3 = Vector3<f32>;
/// A rotation.
pub type Quat = UnitQuaternion<f32>;

/// +Y.
pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
/// +Z.
pub const FORWARD: Vec3 = Vec3::new(0.0, 0.0, 1.0);
/// +X.
pub const LEFT: Vec3 = Vec3::new(1.0, 0.0, 0.0);
/// No length at all.
pub const ZERO: Vec3 = Vec3::new(0.0, 0.0, 0.0);

/// `vector` without its vertical part.
pub fn horizontal(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The older name of [`horizontal`].
#[doc(hidden)]
pub fn level(vector: Vec3) -> Vec3 {
    horizontal(vector)
}

/// `vector` at unit length, or zero if it has no direction.
pub fn direction(vector: Vec3) -> Vec3 {
    vector.try_normalize(NO_LENGTH).unwrap_or(ZERO)
}

/// The share of a gap that easing at `rate` per second closes in `dt`, at any tick rate.
pub fn ease(rate: f32, dt: f32) -> f32 {
    -(-rate * dt).exp_m1()
}

/// Moves `from` towards `to` by at most `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).min(step).max(-step)
}

/// Moves `from` towards `to` by at most `step`, in a straight line.
pub fn approach_vector(from: Vec3, to: Vec3, step: f32) -> Vec3 {
    from + (to - from).cap_magnitude(step)
}

/// Whether no part of it is NaN or infinite.
pub fn is_finite(vector: Vec3) -> bool {
    vector.iter().all(|part| part.is_finite())
}

/// `value` held between two limits that may be given either way round. NaN gives the lower.
pub fn between(value: f32, a: f32, b: f32) -> f32 {
    value.max(a.min(b)).min(a.max(b))
}

/// Rises from 0 to 1 and is flat at both ends.
pub fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
