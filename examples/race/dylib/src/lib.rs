//! The race as a library that hot reload swaps.

pawnkit::export_game!(race::game());
