//! The pure steps, and what scripts can do with their state.

mod any_up;
mod replay;
mod velocity;
