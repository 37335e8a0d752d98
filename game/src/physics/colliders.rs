//! Walking a body's colliders.

use crate::{
    collide::{Filter, Solid, Solids},
    engine::*,
};
use fyrox::scene::{collider::Collider, graph::physics::ContactPair};

/// With its sensors, which have mass.
pub(super) fn solids_and_sensors_of<'a>(
    graph: &'a Graph,
    solids: &'a Solids,
    body: Handle<Node>,
) -> impl Iterator<Item = &'a Solid> {
    graph[body].children().iter().filter_map(|&child| solids.solid(child))
}

pub(super) fn solids_of<'a>(
    graph: &'a Graph,
    solids: &'a Solids,
    body: Handle<Node>,
) -> impl Iterator<Item = &'a Solid> {
    solids_and_sensors_of(graph, solids, body).filter(|solid| !solid.is_sensor)
}

/// The node that a solid stands for.
pub(super) fn collider_of<'a>(graph: &'a Graph, solid: &Solid) -> Option<&'a Collider> {
    graph.try_get_of_type::<Collider>(solid.collider).ok()
}

/// What a body's collider meets.
pub(super) fn filter_of(graph: &Graph, solid: &Solid) -> Filter {
    let groups = collider_of(graph, solid).map(Collider::collision_groups);
    Filter::ignoring(solid.collider).with_groups(groups.unwrap_or_default())
}

/// The pairs of colliders, one of them the body's, that the engine found touching in its last step.
pub(super) fn active_pairs(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = ContactPair> + '_ {
    let own = graph[body].children().iter().filter_map(|&child| graph[child].cast::<Collider>());
    own.flat_map(|collider| collider.active_contacts(&graph.physics))
}
