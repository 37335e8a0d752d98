//! What the engine's own last step found a body to be touching.

use super::takeover::{filter_of, solids_of};
use crate::{
    collide::{from_parry, Contact, Nature, Press, Solids},
    engine::*,
    math::{Pose, Vec3},
    motion::Mass,
    nodes,
};
use fyrox::scene::{collider::Collider, graph::physics::ContactPair};

/// No body at rest is so deep in anything, in m.
const STALE_DEPTH: f32 = 0.01;
/// A body at rest may lean on a seam with this share of its weight.
const LEANING: f32 = 0.5;

pub(super) fn engine_contacts(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = Contact> + '_ {
    let own = graph[body].children().iter().filter_map(|&child| graph[child].cast::<Collider>());
    own.flat_map(|collider| collider.active_contacts(&graph.physics)).filter_map(move |pair| {
        let manifold = pair.manifolds.iter().find(|manifold| !manifold.points.is_empty())?;
        let is_first = graph.try_get_node(pair.collider1.to_base()).ok()?.parent() == body;
        let collider = if is_first { pair.collider2 } else { pair.collider1 }.to_base();
        // On the other body, as this one's own surface may have sunk into it.
        let points = manifold.points.iter().map(|point| if is_first { point.local_p2 } else { point.local_p1 });
        let middle = points.sum::<Vec3>() / manifold.points.len() as f32;
        Some(Contact {
            collider,
            body: graph.try_get_node(collider).ok()?.parent(),
            point: nodes::pose(graph, collider).point(middle),
            normal: if is_first { -manifold.normal } else { manifold.normal },
            ..Contact::default()
        })
    })
}

/// Whether the engine has kept a contact from a seam that the body has long since crossed.
pub(super) fn has_stale_contact(graph: &Graph, collider: &Collider) -> bool {
    collider.contacts(&graph.physics).any(|pair| is_deep(&pair))
}

/// Whether something that yields to nothing is sinking into a body.
pub(super) fn is_pressed_by_a_mover(graph: &Graph, solids: &Solids, body: Handle<Node>) -> bool {
    let is_mover = |collider: Handle<Collider>| {
        solids.solid(collider.to_base()).is_some_and(|solid| matches!(solid.nature, Nature::Driven | Nature::Swept))
    };
    let own = graph[body].children().iter().filter_map(|&child| graph[child].cast::<Collider>());
    let mut pairs = own.flat_map(|collider| collider.active_contacts(&graph.physics));
    pairs.any(|pair| is_deep(&pair) && (is_mover(pair.collider1) || is_mover(pair.collider2)))
}

fn is_deep(pair: &ContactPair) -> bool {
    pair.manifolds.iter().flat_map(|manifold| &manifold.points).any(|point| point.dist < -STALE_DEPTH)
}

/// The impulses, and their places, that undo what seams did to a body in the engine's last step, if that was much.
pub(super) fn lost_to_seams(graph: &Graph, solids: &Solids, body: Handle<Node>, dt: f32) -> Vec<(Vec3, Vec3)> {
    let mut lost = Vec::new();
    for solid in solids_of(graph, solids, body) {
        let (Ok(collider), filter) = (graph.try_get_of_type::<Collider>(solid.collider), filter_of(graph, solid))
        else {
            continue;
        };
        let middle = Pose::of_matrix(&collider.global_transform()).point(from_parry(solid.bounds().center()));
        for pair in collider.active_contacts(&graph.physics) {
            let is_first = pair.collider1.to_base() == solid.collider;
            let other = if is_first { pair.collider2 } else { pair.collider1 }.to_base();
            if solids.solid(other).is_none_or(|other| nodes::dynamic_body(graph, other.body()).is_some()) {
                continue;
            }
            let frame = nodes::pose(graph, other);
            for manifold in &pair.manifolds {
                let normal = if is_first { manifold.local_n2 } else { manifold.local_n1 };
                // What holds it up is not worth a closer look.
                if (frame.rotation * normal).dot(&graph.physics.gravity) < -0.99 * graph.physics.gravity.norm() {
                    continue;
                }
                for contact in manifold.points.iter().filter(|contact| contact.impulse > 0.0) {
                    let point = if is_first { contact.local_p2 } else { contact.local_p1 };
                    let from = frame.local_point(middle);
                    let triangle = solids.triangle_facing(other, point, normal);
                    if let Some(real) =
                        solids.real_normal(Press { collider: other, triangle, point, normal, from }, filter)
                    {
                        let sideways = normal - real * normal.dot(&real);
                        lost.push((frame.rotation * sideways * -contact.impulse, frame.point(point)));
                    }
                }
            }
        }
    }
    let weight = || Mass::of(graph, body).map_or(0.0, |mass| mass.kilograms * graph.physics.gravity.norm());
    if !lost.is_empty() && lost.iter().map(|(impulse, _)| impulse).sum::<Vec3>().norm() < weight() * dt * LEANING {
        lost.clear();
    }
    lost
}
