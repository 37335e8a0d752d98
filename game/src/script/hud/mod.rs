//! What a game has put on its players' screens, as plain data. `ui` draws it.

mod board;
mod entry;
mod writing;

pub use entry::{Anchor, HudEntry, StockPanel};
pub use writing::Hud;

pub(crate) use board::HudBoard;
pub(crate) use entry::{Content, OwnWidget};
