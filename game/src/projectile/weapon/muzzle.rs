//! Where a shot starts: on its shooter's side of every wall.

use pawnkit::{
    control::{pawn_at, pawn_holding},
    nodes,
    prelude::*,
};

/// A shot starts this far short of a wall that the muzzle pokes through, in m.
const WALL_CLEARANCE: f32 = 0.01;

/// A weapon's node and who holds it, at one moment.
pub(super) struct Muzzle {
    pub pose: Pose,
    pub shooter: Handle<Node>,
    /// A point that is inside the shooter.
    pub inside: Vec3,
}

/// The pawn that holds the weapon at `node`, or else the body that does, or else the weapon itself.
pub(super) fn shooter_of(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let holders = [pawn_holding(graph, node), nodes::body_of(graph, node)];
    holders.into_iter().find(|holder| holder.is_some()).unwrap_or(node)
}

impl Muzzle {
    pub fn new(tick: &Tick, shooter: Handle<Node>) -> Self {
        let graph = tick.graph();
        let holds_weapon = |head: &Handle<Node>| nodes::lineage(graph, tick.node).any(|node| node == *head);
        let inside = match pawn_at(graph, shooter).map(|pawn| *pawn.head).filter(holds_weapon) {
            Some(head) => nodes::pose(graph, head).position,
            None => nodes::centre(graph, shooter),
        };
        Self { pose: tick.pose(), shooter, inside }
    }

    pub fn filter(&self) -> Filter {
        Filter::ignoring(self.shooter)
    }

    /// The share of the way from inside the shooter to the muzzle that a ball of `radius` can go.
    pub fn clearance(&self, tick: &Tick, radius: f32) -> f32 {
        let way = self.pose.position - self.inside;
        tick.solids().sweep(Capsule::ball(self.inside, radius), way, self.filter()).map_or(1.0, |hit| hit.share)
    }

    /// For a shot of `radius`.
    pub fn launch_point(&self, tick: &Tick, radius: f32) -> Vec3 {
        self.inside.lerp(&self.pose.position, self.clearance(tick, radius + WALL_CLEARANCE))
    }
}
