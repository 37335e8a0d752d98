//! The game as a library that hot reload swaps.

// Links the engine as a shared library, so that the program and the game have one engine between them.
#[cfg(feature = "hot")]
use fyrox_dylib as _;

pawnkit::export_game!(pawnkit::Pawnkit::new().with_joining().with_network_menu());
