//! The one place that asks what is in the way.
//!
//! The engine's shape casts are centimetres off on large colliders, and it has no overlap query.
//! So [`Solids`] indexes the engine's own colliders and measures against them exactly.

mod advance;
mod bulk;
mod distance;
mod filter;
mod forecast;
mod geometry;
mod limits;
mod meeting;
mod past;
mod planes;
mod query;
mod rounds;
mod seams;
mod solid;
mod solids;
mod sources;
mod span;
mod submerged;
#[cfg(feature = "ai")]
mod surfaces;
mod travel;
mod tree;
mod triangles;

pub use crate::math::Capsule;
pub use bulk::Bulk;
pub use filter::Filter;
pub use planes::Planes;
pub use query::{Contact, Sweep};
pub use solids::Solids;

pub(crate) use advance::Margins;
pub(crate) use distance::{from_parry, to_parry};
pub(crate) use limits::Limits;
pub(crate) use meeting::{During, Meeting};
pub(crate) use seams::Press;
pub(crate) use solid::{Nature, Solid};
pub(crate) use sources::{fingerprint, hash_mesh, sources_of};
pub(crate) use span::Span;
pub(crate) use submerged::Submerged;
pub(crate) use travel::Hindsight;
