//! What was released as df3ffb3 goes on working: its public items, its race example and its `data` folder.

#![deny(deprecated)]

// The kept example names these two crates.
extern crate self as pawnkit_stock;
extern crate self as race;

/// Has the kept example find its own folder.
macro_rules! env {
    ("CARGO_MANIFEST_DIR") => {
        concat!(std::env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-df3ffb3/examples/race")
    };
}

mod api;
mod lap;
mod prefabs;
mod stock;

/// The example as it was. It knows a feature that this package lacks, and some of its tests are left out.
#[allow(dead_code, unexpected_cfgs, unused_imports)]
#[path = "../fixtures/release-df3ffb3/examples/race"]
#[rustfmt::skip]
mod kept {
    #[path = "src/lib.rs"] pub mod library;
    #[path = "src/main.rs"] mod program;
    #[path = "tests/race/manual.rs"] mod manual;
    #[path = "tests/race/rules.rs"] mod rules;
    #[path = "tests/race/skiff.rs"] pub mod skiff;
    #[path = "tests/race/wasp.rs"] mod wasp;
}

use kept::{library::*, skiff};
use stock::FILES;
