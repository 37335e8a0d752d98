//! `ShotPool`: shots that have no node, and the sparks and sounds of all shots.

mod effects;
mod fields;
mod kinds;
mod part;
mod passing;
mod shots;
mod sprites;
mod voices;

pub use effects::Effects;
pub use fields::ShotPool;
pub use kinds::{KindSettings, ShotKind};
pub use passing::Passing;
