//! The playground in a browser. `scripts/web` builds and serves it.

#![cfg(target_arch = "wasm32")]

use pawnkit::Pawnkit;
use wasm_bindgen::prelude::wasm_bindgen;

/// The page calls this at the player's first click.
#[wasm_bindgen]
pub fn main() {
    pawnkit::run(Pawnkit::new().with_joining().with_network_menu());
}
