//! Paths that games were written against, for items that live elsewhere.

#[doc(hidden)]
pub use crate::parts::Wind;
