//! Which colliders are looked at in a tick. The engine has no event for a script's change to one.

use super::{solid::Solid, span::world_bounds, tree::Tree};
use parry3d::bounding_volume::BoundingVolume;
use std::collections::BTreeSet;

/// Up to so many, all are looked at.
const FEW: usize = 1024;
/// So they are if there are no more than this for each that moves, as finding its neighbours costs as much.
const FOR_EACH_MOVER: usize = 8;
/// Otherwise those within so many m of one that moves are, and so many of the rest in turn.
const NEAR: f32 = 5.0;
const IN_TURN: usize = 32;
/// An animation has begun to move its bodies by this tick of a level.
const FIRST_TICKS: u32 = 3;

#[derive(Clone, Default)]
pub(super) struct Rounds {
    /// The slots of those that are disabled, or have a script at, beside or above them.
    pub watched: BTreeSet<usize>,
    pub is_all_due: bool,
    ticks: u32,
    next: usize,
    /// Only its memory outlasts a tick.
    pub due: Vec<usize>,
}

impl Rounds {
    /// The slots for this tick, in order. Give the list back afterwards.
    pub fn take_due(&mut self, solids: &[Option<Solid>], movers: &[usize], fixed: &Tree) -> Vec<usize> {
        let mut due = std::mem::take(&mut self.due);
        due.clear();
        self.ticks = self.ticks.saturating_add(1);
        let is_asked = std::mem::take(&mut self.is_all_due) || self.ticks <= FIRST_TICKS;
        if is_asked || solids.len() <= FEW.max(FOR_EACH_MOVER * movers.len()) {
            due.extend(0..solids.len());
            return due;
        }
        due.extend(movers.iter().chain(&self.watched));
        for mover in movers.iter().filter_map(|&slot| solids[slot].as_ref()) {
            let reach = world_bounds(&mover.bounds(), &mover.pose).merged(&mover.bounds_ahead()).loosened(NEAR);
            due.extend(fixed.within(reach).map(|slot| slot as usize));
        }
        due.extend((self.next..self.next + IN_TURN).map(|slot| slot % solids.len()));
        self.next = (self.next + IN_TURN) % solids.len();
        due.sort_unstable();
        due.dedup();
        due
    }
}
