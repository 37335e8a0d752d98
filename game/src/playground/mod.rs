//! Scripts for the stock level's moving platforms, targets and windsocks. The kit itself uses none of them.

mod mover;
mod target;
mod windsock;

pub use mover::Mover;
pub use target::Target;
pub use windsock::Windsock;
