use crate::{engine::*, math::Vec3};

/// The launches and pushes that a pawn has had in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Shove {
    /// The velocity of the last launch, in m/s.
    pub launch: Option<Vec3>,
    /// The sum of the pushes since, in N·s.
    pub impulse: Vec3,
}
