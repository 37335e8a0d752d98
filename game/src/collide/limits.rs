use crate::math::Vec3;
use fyrox::core::arrayvec::ArrayVec;

const ROUNDS: usize = 64;
/// A limit that is missed by this share of the largest one is met.
const ROUNDING: f32 = 1e-4;
/// For when all is at rest, and a share would be nothing.
const LEAST_SLACK: f32 = 1e-7;

/// Surfaces that may be moving. Each asks for at least so much of a move, or a velocity, along its normal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits(ArrayVec<(Vec3, f32), 8>);

impl Limits {
    pub fn add(&mut self, normal: Vec3, least: f32) {
        let _ = self.0.try_push((normal, least));
    }

    /// The nearest vector to `wish` that meets them all. `None` where they close in from opposite sides.
    pub fn nearest(&self, wish: Vec3) -> Option<Vec3> {
        let slack = ROUNDING * self.0.iter().fold(wish.amax(), |most, (_, least)| most.max(least.abs())) + LEAST_SLACK;
        let mut vector = wish;
        let mut pushes = [0.0_f32; 8];
        for _ in 0..ROUNDS {
            let mut largest_change = 0.0_f32;
            for (&(normal, least), push) in self.0.iter().zip(&mut pushes) {
                let change = (least - normal.dot(&vector)).max(-*push);
                *push += change;
                vector += normal * change;
                largest_change = largest_change.max(change.abs());
            }
            if largest_change <= slack {
                return Some(vector);
            }
        }
        None
    }
}
