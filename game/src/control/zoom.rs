use crate::engine::*;

/// A field of view that is the player's doing. A pawn that embeds it, as
/// `#[component(include)] #[reflect(hidden)] zoom: Live<Zoom>`, keeps it when its level is saved and loaded anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Zoom {
    /// In degrees. `None` while it is the one that the camera was placed with.
    pub fov: Option<f32>,
}
