//! Damaged levels, prefabs and text files.

mod capped;
mod mutations;
mod scenes;
mod sizes;
