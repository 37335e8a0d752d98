//! The race, its pawn, and the code that the manual shows.

mod dash;
mod manual;
mod network;
mod rules;
mod skiff;
mod wasp;
