//! The edge of the operating system: its events in, and the cursor, picture and volume out.

mod cursor;
mod edge;
mod gamepad;
mod limiter;
mod os_events;
mod picture;
mod split_screen;
mod touch;

pub(crate) use edge::Window;
