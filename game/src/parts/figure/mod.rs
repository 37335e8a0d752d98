//! A walker's model: which of its clips plays, and how fast.

mod choosing;
mod clips;
mod gait;
mod in_place;
mod machine;
mod moment;
mod playing;
mod rest_pose;
mod showing;
mod sparing;

pub use clips::Clips;
pub use machine::{figure_machine, gait_machine};
pub use showing::Figure;
