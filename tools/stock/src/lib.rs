//! Pawnkit's `data` folder, built in. It depends on nothing, so it installs in seconds.

/// Each file's path in a project, and its bytes.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
