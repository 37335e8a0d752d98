use crate::control::{Cursor, Pawn, View};

/// The view made `widening` times as wide, as the player has chosen. A pawn with a free cursor ignores that.
pub(in crate::camera) fn widened(mut view: View, pawn: &Pawn, widening: f32) -> View {
    if widening != 1.0 && *pawn.cursor == Cursor::Locked {
        view.fov = 2.0 * (view.half_height() * widening).atan().to_degrees();
    }
    view
}
