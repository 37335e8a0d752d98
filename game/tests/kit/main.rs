//! The kit's behaviour, in the real engine with the stock prefabs. One binary, as each takes long to link.

#[macro_use]
mod support;

mod aiming;
mod allocations;
mod assets;
mod autopilot;
mod bad_files;
mod bindings;
mod cameras;
mod car;
mod character;
mod character_platforms;
mod checks;
mod contact;
mod devices;
mod drone;
mod expectations;
mod floater_and_cruiser;
mod gltf;
mod heap;
mod hooks;
mod input;
mod layers;
mod menu;
mod own_models;
mod own_project;
mod possession;
mod projectile_control;
mod projectiles;
mod properties;
mod resting;
mod saving;
mod shot_state;
mod smoothness;
mod soak;
mod stored_format;
mod weapons;
