//! What each controller sees, and drawing that between ticks. It only reads the simulation.

mod cameras;
mod hearing;
mod hiding;
mod mouse_look;
mod rivals;
mod smoothing;
mod swing;
mod viewpoint;
mod viewport;
mod window_camera;

pub(crate) use cameras::{Cameras, Sight, Sights};
pub(crate) use hearing::gain_at;
pub(crate) use viewpoint::Watcher;
pub(crate) use viewport::Viewport;
#[cfg(feature = "playtest")]
pub(crate) use window_camera::is_window_camera;
