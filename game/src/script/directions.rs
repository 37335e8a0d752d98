use crate::{engine::*, math::Vec3, view::ViewOffer};

/// What scripts have asked of the views since those were last made.
#[derive(Debug, Default)]
pub(crate) struct Directions {
    /// With the pawn that each is for.
    pub offers: Vec<(Handle<Node>, ViewOffer)>,
    /// A point and a strength.
    pub jolts: Vec<(Vec3, f32)>,
}
