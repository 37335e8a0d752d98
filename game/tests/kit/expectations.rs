//! A playtest as a test by itself.
