//! `Plane`: wings, a thruster and wheels.

mod airframe;
mod assists;
mod fields;
mod part;

pub use fields::Plane;
