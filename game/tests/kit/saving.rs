//! A file that is saved shows in the running game.
