//! Damaged levels, prefabs and text files.
