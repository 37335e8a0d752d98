//! Things that fly, bounce and home, and the weapons that fire them.
//!
//! A [`Projectile`] script, the [`ShotPool`] and a [`ShotRecord`]'s prediction all fly by
//! [`motion::flight`](pawnkit::motion::flight). Each script has a folder, which can be copied into a game and changed.

mod node_shot;
mod payload;
mod pool;
mod weapon;

pub use node_shot::Projectile;
pub use pawnkit::motion::flight::{arc_at, launch_angles, Flight, LaunchAngles, Path, Shot, ShotRecord};
pub use payload::{Payload, Striker};
pub use pool::{Effects, KindSettings, Passing, ShotKind, ShotPool};
pub use weapon::Weapon;
