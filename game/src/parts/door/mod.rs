//! A door, and how it feels its way.

mod leaf;
mod part;

pub use part::Door;
