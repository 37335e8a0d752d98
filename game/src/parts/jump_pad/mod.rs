//! `JumpPad`: what throws a pawn.

mod flight;
mod pad;

pub use pad::JumpPad;
