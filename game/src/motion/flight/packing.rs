//! A shot as plain numbers. The engine's visitor takes seconds over thousands of structs, and no time over a blob.

use super::{corridor::Corridor, shot::Mode, Shot};
use crate::engine::*;
use fyrox::core::algebra::Vector3;

impl Shot {
    /// How many numbers [`Self::to_bits`] gives.
    pub const WORDS: usize = 10;

    /// Its whole state, exactly, for storing many at once.
    pub fn to_bits(&self) -> [u64; Self::WORDS] {
        let [x, y, z] = self.position.map(f64::to_bits).into();
        let [speed_x, speed_y, speed_z] = self.velocity.map(f64::to_bits).into();
        let mode = self.mode as u64;
        let support = self.support.encode_to_u128() as u64;
        let crusher = self.crusher.encode_to_u128() as u64;
        [x, y, z, speed_x, speed_y, speed_z, mode, support, self.support_seen.into(), crusher]
    }

    /// The shot that gave these bits. `None` if no shot can have.
    pub fn from_bits(bits: [u64; Self::WORDS]) -> Option<Self> {
        let [x, y, z, speed_x, speed_y, speed_z, mode, support, support_seen, crusher] = bits;
        let shot = Self {
            position: Vector3::new(x, y, z).map(f64::from_bits),
            velocity: Vector3::new(speed_x, speed_y, speed_z).map(f64::from_bits),
            mode: Mode::from_repr(mode.try_into().ok()?)?,
            support: Handle::decode_from_u128(support.into()),
            support_seen: support_seen.try_into().ok()?,
            crusher: Handle::decode_from_u128(crusher.into()),
            corridor: Corridor::default(),
        };
        shot.position.iter().chain(&shot.velocity).all(|part| part.is_finite()).then_some(shot)
    }
}
