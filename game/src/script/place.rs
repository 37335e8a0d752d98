//! What a script may read of the place that it is in, and add to it.

use super::Tick;
use crate::environment::Air;

impl Tick<'_> {
    /// The winds of this tick.
    pub fn air(&self) -> &Air {
        &self.shared.air
    }

    /// The same, to add to. It is still again at the start of each tick, so add a wind in `Phase::Controllers`.
    pub fn air_mut(&mut self) -> &mut Air {
        &mut self.shared.air
    }

    /// Says that this node's body moves by its own sweeps, so other such pawns part from it and are never crushed by it.
    /// Call it each tick; the stock movements do. Returns whether that is news.
    pub fn mark_swept(&mut self) -> bool {
        self.shared.solids.mark_swept(&self.scene.graph, self.node)
    }
}
