//! What the engine's own last step found a body to be touching.

use super::colliders::{active_pairs, collider_of, filter_of, solids_of};
use crate::{
    collide::{from_parry, Contact, Nature, Press, Solid, Solids},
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
/// A surface whose normal has this cosine with up is a floor.
const FLOOR: f32 = 0.99;

pub(super) fn engine_contacts(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = Contact> + '_ {
    active_pairs(graph, body).filter_map(move |pair| {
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
    active_pairs(graph, body).any(|pair| is_deep(&pair) && (is_mover(pair.collider1) || is_mover(pair.collider2)))
}

fn is_deep(pair: &ContactPair) -> bool {
    pair.manifolds.iter().flat_map(|manifold| &manifold.points).any(|point| point.dist < -STALE_DEPTH)
}

/// The impulses, and their places, that undo what seams did to a body in the engine's last step, if that was much.
pub(super) fn lost_to_seams(graph: &Graph, solids: &Solids, body: Handle<Node>, dt: f32) -> Vec<(Vec3, Vec3)> {
    let mut lost: Vec<(Vec3, Vec3)> = Vec::new();
    for solid in solids_of(graph, solids, body) {
        for pair in collider_of(graph, solid).into_iter().flat_map(|own| own.active_contacts(&graph.physics)) {
            add_lost_in_pair(graph, solids, solid, &pair, &mut lost);
        }
    }
    let weight = || Mass::of(graph, body).map_or(0.0, |mass| mass.kilograms * graph.physics.gravity.norm());
    if !lost.is_empty() && lost.iter().map(|(impulse, _)| impulse).sum::<Vec3>().norm() < weight() * dt * LEANING {
        lost.clear();
    }
    lost
}

fn add_lost_in_pair(graph: &Graph, solids: &Solids, own: &Solid, pair: &ContactPair, lost: &mut Vec<(Vec3, Vec3)>) {
    let is_first = pair.collider1.to_base() == own.collider;
    let other = if is_first { pair.collider2 } else { pair.collider1 }.to_base();
    if solids.solid(other).is_none_or(|other| nodes::dynamic_body(graph, other.body()).is_some()) {
        return;
    }
    let frame = nodes::pose(graph, other);
    let middle = Pose::of_matrix(&graph[own.collider].global_transform()).point(from_parry(own.bounds().center()));
    for manifold in &pair.manifolds {
        let normal = if is_first { manifold.local_n2 } else { manifold.local_n1 };
        // What holds it up is not worth a closer look.
        if (frame.rotation * normal).dot(&graph.physics.gravity) < -FLOOR * graph.physics.gravity.norm() {
            continue;
        }
        for contact in manifold.points.iter().filter(|contact| contact.impulse > 0.0) {
            let point = if is_first { contact.local_p2 } else { contact.local_p1 };
            let triangle = solids.triangle_facing(other, point, normal);
            let press = Press { collider: other, triangle, point, normal, from: frame.local_point(middle) };
            if let Some(real) = solids.real_normal(press, filter_of(graph, own)) {
                let sideways = normal - real * normal.dot(&real);
                lost.push((frame.rotation * sideways * -contact.impulse, frame.point(point)));
            }
        }
    }
}
