//! The game as a library that hot reload swaps.

pawnkit::export_game!(pawnkit::Pawnkit::new());
