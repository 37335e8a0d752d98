//! A game's own messages, between the server and its players.

use crate::engine::*;

/// A topic and its message together have at most so many bytes.
pub(crate) const LONGEST_LETTER: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Letter {
    pub topic: String,
    /// JSON.
    pub body: String,
    /// The controller of the player who sent it, or whom it is for. Unset, it is for every player.
    pub player: Handle<Node>,
    pub is_for_server: bool,
}

#[derive(Default)]
pub(crate) struct Post {
    /// For other machines.
    pub outgoing: Vec<Letter>,
    /// For this one's next tick.
    pub arriving: Vec<Letter>,
    pub arrived: Vec<Letter>,
}
