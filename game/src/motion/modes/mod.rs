//! The ways in which a character gets about, one to a file. Each is a [`Mode`], and so can a game's script be.
//!
//! In each tick the first mode that is under way, or that begins, moves the character. A game's own come first.
//! Then come mantling, climbing, swimming, walking and falling.

mod choice;
mod climbing;
mod falling;
mod going;
mod legwork;
mod mantling;
mod mode;
mod swimming;
mod walking;

pub use going::Going;
pub use mode::Mode;

pub(super) use choice::{take_turn, STOCK_NAMES};
