use crate::{collide::Solids, engine::*, environment::Ways, math::Pose, nodes};

/// What [`Part::mark_ways`](super::Part::mark_ways) is given.
#[non_exhaustive]
pub struct Waymarks<'a> {
    /// The node that the script is on.
    pub node: Handle<Node>,
    /// The scene's nodes.
    pub graph: &'a Graph,
    /// The scene's colliders.
    pub solids: &'a Solids,
    /// What it adds to.
    pub ways: &'a mut Ways,
}

impl Waymarks<'_> {
    /// Where the node is in the world.
    pub fn pose(&self) -> Pose {
        nodes::pose(self.graph, self.node)
    }
}
