//! The one place that asks what is in the way.
//!
//! The engine's shape casts are centimetres off on large colliders, and it has no overlap query.
//! So [`Solids`] indexes the engine's own colliders and measures against them exactly.

mod advance;
mod distance;
mod geometry;
mod planes;
mod query;
mod solids;
mod tree;

pub use crate::math::Capsule;
pub use query::{Contact, Filter, Sweep};
pub use solids::Solids;

pub(crate) use advance::Margins;
pub(crate) use planes::Planes;
