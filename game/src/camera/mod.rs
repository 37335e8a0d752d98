//! What each controller sees, and drawing that between ticks. It only reads the simulation.

mod cameras;
mod drivers;
mod smoothing;
mod swing;
mod viewpoint;
mod window_camera;

pub(crate) use cameras::Cameras;
pub(crate) use viewpoint::Watcher;
