use super::{Vec3, UP};
use fyrox::core::visitor::prelude::*;
use std::f32::consts::TAU;

/// Seeded numbers whose whole state is one field, so a run repeats, also across a hot reload.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The same seed gives the same numbers. `Tick::new_seed` gives a script one of its own.
    pub fn seeded(seed: u64) -> Self {
        Self { state: seed }
    }

    /// From 0 up to 1, by the SplitMix64 method.
    pub fn unit(&mut self) -> f32 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)]
            .iter()
            .fold(self.state, |bits, &(shift, factor)| (bits ^ (bits >> shift)).wrapping_mul(factor));
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    /// From -1 up to 1.
    pub fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }

    /// A unit vector, any direction as likely as any other.
    pub fn direction(&mut self) -> Vec3 {
        let height = self.signed();
        let turn = self.unit() * TAU;
        Vec3::new(turn.cos(), 0.0, turn.sin()) * (1.0 - height * height).sqrt() + UP * height
    }
}
