//! What a body of the mirror is touching.

use crate::{
    collide::from_parry,
    math::{direction, Vec3},
};
use rapier3d::prelude as rapier;

/// Two normals whose dot product is below this press from opposite sides.
const OPPOSED: f32 = -0.2;

/// Each collider that a body touches, with the contact and its normal towards the body.
pub(super) fn touching<'a>(
    body: &'a rapier::RigidBody,
    contacts: &'a rapier::NarrowPhase,
) -> impl Iterator<Item = (rapier::ColliderHandle, &'a rapier::ContactManifold, rapier::Vector)> {
    let pairs = body.colliders().iter().flat_map(|&own| contacts.contact_pairs_with(own).map(move |pair| (own, pair)));
    pairs.flat_map(|(own, pair)| {
        let (other, side) = if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
        let active = pair.manifolds.iter().filter(|manifold| !manifold.data.solver_contacts.is_empty());
        active.map(move |manifold| (other, manifold, manifold.data.normal * side))
    })
}

/// Whether a body is pressed from opposite sides, or from above onto its wheels.
pub(super) fn is_wedged(body: &rapier::RigidBody, contacts: &rapier::NarrowPhase, gravity: Vec3) -> bool {
    let normals = || touching(body, contacts).map(|(_, _, normal)| normal);
    normals().any(|first| is_roof(from_parry(first), gravity) || normals().any(|second| first.dot(second) < OPPOSED))
}

pub(super) fn is_roof(normal: Vec3, gravity: Vec3) -> bool {
    -normal.dot(&direction(gravity)) < OPPOSED
}
