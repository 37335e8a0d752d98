use crate::{
    engine::*,
    math::Pose,
    view::{Shake, View, ViewOffer},
};

/// What a controller keeps of its view, beside the view itself. None of it feeds the simulation but by a command.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Outlook {
    /// The camera that a script has taken the view for.
    pub cutscene: Option<ViewOffer>,
    /// The one that it looks through. Unset, that is its pawn's.
    pub camera: Handle<Node>,
    /// Where that is, without any blend, if the player's look does not turn it.
    pub directed: Option<Pose>,
    /// The view without its shake, to point in.
    pub steady: View,
    pub shake: Shake,
}
