//! What the engine's physics lacks or gets wrong about rigid bodies, put right before and after each of its steps.

mod bodies;
mod buoyancy;
mod cleared_groups;
mod colliders;
mod crushes;
mod engine_contacts;
mod exposure;
mod free_step;
mod fresh_contacts;
mod likeness;
mod mirror;
mod native;
mod rapier_contacts;
mod role;
mod seam_filter;
mod steps;
mod takeover;
mod yielding;

pub(crate) use bodies::SettledBodies;
pub(crate) use exposure::expose;
pub(crate) use role::Role;
pub(crate) use steps::Physics;
pub(crate) use yielding::Blow;
