//! A camera that a designer directs.

mod chain;
mod fields;
mod part;
mod setup;

pub use fields::CameraRig;
