//! The things that can be used in this tick.

use crate::{engine::*, environment::Volume};
use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct Offers {
    list: Vec<(Handle<Node>, Volume, Range<usize>)>,
    /// All their prompts, so that a tick allocates nothing.
    words: String,
}

/// Something that a pawn can use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Offer<'a> {
    /// The node that has offered itself.
    pub thing: Handle<Node>,
    /// What must be within reach.
    pub volume: Volume,
    /// What the HUD says of it, such as "Open".
    pub prompt: &'a str,
}

impl Offers {
    pub fn clear(&mut self) {
        self.list.clear();
        self.words.clear();
    }

    pub(super) fn add(&mut self, offer: Offer) {
        let start = self.words.len();
        self.words.push_str(offer.prompt);
        self.list.push((offer.thing, offer.volume, start..self.words.len()));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Offer<'_>> {
        self.list.iter().map(|(thing, volume, words)| Offer {
            thing: *thing,
            volume: *volume,
            prompt: &self.words[words.clone()],
        })
    }
}
