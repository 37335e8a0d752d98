//! Scripts for the stock level's moving platforms, targets and windsocks. The kit itself uses none of them.
//! Each uses only public items, so it can be copied into a game and changed.

mod mover;
mod target;
mod windsock;

pub use mover::Mover;
pub use target::Target;
pub use windsock::Windsock;
