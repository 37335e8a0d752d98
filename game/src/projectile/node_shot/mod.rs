//! `Projectile`: a shot that has a node of its own.

mod fields;
mod flying;
mod overrides;
mod part;
mod showing;

pub use fields::Projectile;
