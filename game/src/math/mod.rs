//! Vectors, poses and angles. Up is +Y, forward is +Z, and so +X is left.

mod angles;
mod capsule;
mod pose;
mod random;
mod vectors;

pub use angles::{wrap_degrees, Angles};
pub use capsule::Capsule;
pub use pose::Pose;
pub use random::Random;
pub use vectors::*;
