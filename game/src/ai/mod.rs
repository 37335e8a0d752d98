//! Controllers that need no player. Each is built on the one before: a [`Pilot`] works a pawn's controls, a [`Guide`]
//! finds and follows a path, an [`Autopilot`] picks the goals, and a [`Guard`] gives that its orders.

mod autopilot;
mod click_to_walk;
mod guard;
mod guide;
mod pilot;
mod senses;
mod spot;

pub use autopilot::{Autopilot, Status};
pub use click_to_walk::ClickToWalk;
pub use guard::{Duty, Guard};
pub use guide::{Guide, Physique, Trip};
pub use pilot::{Goal, Pilot};
pub use senses::Senses;
pub use spot::Spot;
