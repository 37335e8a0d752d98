//! Finding a path for a pawn, and taking it along that.

mod crowd;
mod driving;
mod flying;
mod footing;
mod idling;
mod journey;
mod leading;
mod links;
mod physique;
mod track;
mod traveller;
mod walking;
mod watchdog;

pub use leading::Guide;
pub use physique::Physique;
pub use traveller::Trip;
