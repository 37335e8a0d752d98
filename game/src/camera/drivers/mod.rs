//! The steps from a pawn's view to its controller's, one to a file. `Viewpoint::follow` chains them.

mod blend;
mod mouse_look;
mod widening;

pub(super) use blend::Blend;
pub(super) use mouse_look::{swing_of_last_tick, swing_since_last_tick};
pub(super) use widening::widened;
