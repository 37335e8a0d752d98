//! The bookkeeping of an A* search that can be put down and taken up again.

use fyrox::fxhash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

/// The best way so far to one place.
#[derive(Clone, Debug)]
pub(super) struct Reached<Place, Data> {
    pub place: Place,
    pub data: Data,
    /// The index of the one before.
    pub parent: Option<usize>,
    /// Its cost so far, and what is guessed to be left.
    estimate: f32,
    is_closed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Frontier<Place, Data> {
    pub reached: Vec<Reached<Place, Data>>,
    indices: FxHashMap<Place, usize>,
    /// The bits of a number that is not negative sort as it does.
    open: BinaryHeap<(Reverse<u32>, usize)>,
    pub closed_count: usize,
}

impl<Place, Data> Default for Frontier<Place, Data> {
    fn default() -> Self {
        Self { reached: Vec::new(), indices: FxHashMap::default(), open: BinaryHeap::new(), closed_count: 0 }
    }
}

impl<Place: Copy + Eq + Hash, Data> Frontier<Place, Data> {
    /// Whether a way with this estimate would be kept.
    pub fn would_take(&self, place: Place, estimate: f32) -> bool {
        let known = self.indices.get(&place).map(|&index| &self.reached[index]);
        known.is_none_or(|known| !known.is_closed && estimate < known.estimate)
    }

    pub fn offer(&mut self, place: Place, data: Data, parent: Option<usize>, estimate: f32) {
        if !self.would_take(place, estimate) {
            return;
        }
        let way = Reached { place, data, parent, estimate, is_closed: false };
        let index = *self.indices.entry(place).or_insert(self.reached.len());
        match self.reached.get_mut(index) {
            Some(known) => *known = way,
            None => self.reached.push(way),
        }
        self.open.push((Reverse(estimate.to_bits()), index));
    }

    /// The index of the most promising one that is still open.
    pub fn best(&mut self) -> Option<usize> {
        while self.reached[self.open.peek()?.1].is_closed {
            self.open.pop();
        }
        self.open.peek().map(|&(_, index)| index)
    }

    pub fn close(&mut self, index: usize) {
        self.reached[index].is_closed = true;
        self.closed_count += 1;
    }

    /// From the start to `last`.
    pub fn way_to(&self, last: usize) -> Vec<&Reached<Place, Data>> {
        let back = std::iter::successors(Some(&self.reached[last]), |step| Some(&self.reached[step.parent?]));
        let mut way: Vec<&Reached<Place, Data>> = back.collect();
        way.reverse();
        way
    }
}
