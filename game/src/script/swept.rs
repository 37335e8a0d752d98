//! For a pawn that moves by its own sweeps. The stock movements do all of this themselves.

use super::{Shove, Tick};
use crate::collide::Bulk;

impl Tick<'_> {
    /// Says that this node's body moves by its own sweeps, so other such pawns part from it and are never crushed by it.
    /// Call it each tick. Returns whether that is news.
    pub fn mark_swept(&mut self) -> bool {
        self.shared.solids.mark_swept(&self.scene.graph, self.node)
    }

    /// Lets shots and dynamic bodies push it, which [`Self::take_shove`] then tells of. Call it after each move.
    pub fn set_bulk(&mut self, bulk: Bulk) {
        self.shared.solids.set_bulk(self.node, bulk);
    }

    /// Whether this node's pawn is in a seat, which carries it. It must not move itself then.
    pub fn is_seated(&self) -> bool {
        self.shared.riders.contains(&(self.node, true))
    }

    /// How this node's pawn has been launched and pushed since its last tick.
    pub fn take_shove(&mut self) -> Option<Shove> {
        let place = self.shared.shoves.iter().position(|&(pawn, _)| pawn == self.node)?;
        Some(self.shared.shoves.swap_remove(place).1)
    }
}
