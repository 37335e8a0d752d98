//! Views, and the small drivers that they are made by. None of them changes the simulation.
//!
//! A player's view begins as a Camera node's. Each script on that node and above it may then change it, in
//! `Part::drive_view`. After those come the player's field of view, a [`Blend`] and a [`Shake`].

mod blend;
mod damping;
mod dead_zone;
mod framing;
mod lens;
mod look_ahead;
mod probe;
mod rail;
mod shake;
mod shot;
mod turning;

pub use blend::Blend;
pub use damping::Damping;
pub use dead_zone::DeadZone;
pub use framing::Framing;
pub use lens::View;
pub use look_ahead::LookAhead;
pub use probe::Probe;
pub use rail::{Dolly, Rail};
pub use shake::Shake;
pub use shot::{Shot, ViewOffer};
pub use turning::turned_to;
