//! The geometry of walking: what holds a capsule up, what it steps over and what turns it aside.
//! Nothing here has state or touches a node. A position is that of the feet.

mod ledges;
mod shape;
mod sliding;
mod standing;
mod striding;
mod support;
mod vaulting;

pub use ledges::Ledge;
pub use shape::Walker;
pub use support::{Support, Walked};
