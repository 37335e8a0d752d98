use pawnkit::{control::pawn_at, nodes, prelude::*};

/// The ground is looked for so many m above and below a point.
const REACH: f32 = 0.5;
/// It has not moved if it is within so many m.
const ROUNDING: f32 = 0.01;

/// A place on the ground, which goes along with that if it moves, as a ferry's deck does.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Spot {
    deck: Handle<Node>,
    /// In the deck's frame, and in the world when it was taken.
    local: Pose,
    taken: Pose,
}

impl Spot {
    /// For the script that is ticking, whose own pawn is not ground.
    pub fn at(tick: &Tick, pose: Pose) -> Self {
        let graph = tick.graph();
        let up = pawn_at(graph, tick.node).map_or(UP, |pawn| pawn.up().vector()) * REACH;
        let ground = tick.solids().ray(pose.position + up, up * -2.0, Filter::ignoring(tick.node));
        // Any body may yet move, but a swept pawn is no ground.
        let deck = ground.map(|hit| hit.contact.body).filter(|&body| tick.solids().bulk(body).is_none());
        let local = deck.map_or(pose, |deck| nodes::pose(graph, deck).inverse() * pose);
        Self { deck: deck.unwrap_or_default(), local, taken: pose }
    }

    /// Where it was when it was taken.
    pub fn taken(&self) -> Pose {
        self.taken
    }

    /// Where it is now. If its ground has gone, that is where it was taken.
    pub fn pose(&self, graph: &Graph) -> Pose {
        let now = graph.is_valid_handle(self.deck).then(|| nodes::pose(graph, self.deck) * self.local);
        // Ground that stands still gives the same bits.
        now.filter(|now| (now.position - self.taken.position).norm() > ROUNDING).unwrap_or(self.taken)
    }
}
