//! The kit's behaviour, in the real engine with the stock prefabs. One binary, as each takes long to link.

#[macro_use]
mod support;

mod actions;
mod aiming;
mod allocations;
mod apart;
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
mod enum_fields;
mod expectations;
mod filters;
mod floater_and_cruiser;
mod gltf;
mod heap;
mod hooks;
mod input;
mod layers;
mod menu;
mod motion;
mod moves;
mod own_models;
mod own_project;
mod possession;
mod projectile_control;
mod projectiles;
mod properties;
mod resting;
mod saving;
mod shot_state;
mod shown_apart;
mod smoothness;
mod soak;
mod stored_format;
mod weapons;
mod whole_game;
