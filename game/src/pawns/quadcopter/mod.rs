//! `Quadcopter`: a free rigid body that only its rotors hold up and level.

mod controller;
mod fields;
mod mixer;
mod part;

pub use fields::{FlightMode, Quadcopter};
