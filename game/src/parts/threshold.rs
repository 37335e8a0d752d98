use pawnkit::{control::pawn_at, environment::Volume, nodes, prelude::*};

/// Tells which pawns come into a volume, however fast they are. Keep it in a `Live`.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Threshold {
    inside: Vec<Handle<Node>>,
}

impl Threshold {
    /// The living pawns that `is_wanted` picks, and that have come in or passed through in this tick.
    /// Call it in `after_physics`.
    pub fn entrants(&mut self, tick: &Tick, volume: Volume, is_wanted: impl Fn(&Pawn) -> bool) -> Vec<Handle<Node>> {
        let graph = tick.graph();
        let wanted = |node: Handle<Node>| {
            pawn_at(graph, node).filter(|pawn| is_wanted(pawn) && !pawn.is_dead() && graph[node].is_globally_enabled())
        };
        let mut entrants: Vec<Handle<Node>> = Vec::new();
        for &node in tick.pawns() {
            let Some(pawn) = wanted(node).filter(|_| !self.inside.contains(&node)) else { continue };
            let way_back = if pawn.was_teleported() { ZERO } else { pawn.velocity() * -tick.dt };
            entrants.extend(volume.is_met_by(nodes::outline(graph, node), way_back).then_some(node));
        }
        self.inside.extend(&entrants);
        self.inside.retain(|&node| wanted(node).is_some() && volume.is_met_by(nodes::outline(graph, node), ZERO));
        entrants
    }
}
