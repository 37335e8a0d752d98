//! The `visual` child, which eases after a correction.

use pawnkit::prelude::*;

/// Nearer than this, in m, it has arrived.
const ARRIVED: f32 = 1e-4;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Easing {
    /// From the shot to where it is shown, in the world.
    pub offset: Vec3,
    /// The child's own place, once it has been moved from there.
    rest: Option<Vec3>,
}

impl Easing {
    /// `rotation` is that of the shot's node.
    pub fn present(&mut self, tick: &mut Tick, visual: Handle<Node>, rate: f32, rotation: Quat) {
        if self.offset == ZERO || visual == tick.node {
            return;
        }
        let eased = self.offset * (1.0 - ease(rate, tick.dt));
        self.offset = if eased.amax() < ARRIVED { ZERO } else { eased };
        if let Ok(visual) = tick.scene.graph.try_get_node_mut(visual) {
            let rest = *self.rest.get_or_insert(**visual.local_transform().position());
            visual.set_position(rest + rotation.inverse() * self.offset);
        }
    }
}
