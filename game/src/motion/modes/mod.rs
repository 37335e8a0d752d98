//! The ways in which an upright capsule gets about, one to a file.
//!
//! A mode is a `step` that takes a [`Footing`] through one [`Going`], and leaves it ready for whichever mode comes
//! next. `choice` says whose turn it is.

mod choice;
mod falling;
mod footing;
mod going;
mod walking;

pub(super) use choice::step;
pub(super) use footing::Footing;
pub(super) use going::{Going, Gone};
