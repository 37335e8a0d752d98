//! Makes a model of a glTF. The engine's importer has no vertex colours, transparency, lights or compression, and
//! what it makes cannot be changed afterwards. So the kit builds the nodes itself, under the same names.
//!
//! An error in this module is its cause, followed by the cure.

mod accessors;
mod animations;
mod budget;
mod colors;
mod draco;
mod extensions;
mod file;
mod geometry;
mod handles;
mod hierarchy;
mod import;
mod json;
mod keys;
mod lights;
mod materials;
mod meshes;
mod meshopt;
mod names;
mod nodes;
mod primitives;
mod schema;
mod source;
mod textures;
mod vertices;

pub(super) use import::import;
pub(super) use source::Source;
