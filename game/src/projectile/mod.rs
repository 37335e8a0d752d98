//! Things that fly, bounce and home, and the weapons that fire them.
//!
//! A [`Projectile`] script, the [`ShotPool`] and a [`ShotRecord`]'s prediction all fly by the same code.

mod aim;
mod corridor;
mod effects;
mod flight;
mod homing;
mod payload;
mod pool;
mod record;
mod resting;
mod script;
mod shot;
mod sliding;
mod sprites;
mod targeting;
mod weapon;
mod world;

pub use aim::{arc_at, launch_angles, LaunchAngles};
pub use flight::Flight;
pub use payload::Payload;
pub use pool::{ShotKind, ShotPool};
pub use record::{Path, ShotRecord};
pub use script::Projectile;
pub use shot::Shot;
pub use weapon::Weapon;
