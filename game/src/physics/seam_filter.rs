//! Overruling the contacts that physics finds, where they are on a seam or hold a driven body in a wedge.

use super::takeover::{filter_of, solids_of};
use crate::{
    engine::*,
    math::{Pose, Vec3},
    motion::Mass,
    nodes,
    sweep::{from_parry, to_parry, Filter, Press, Solids},
};
use fyrox::scene::collider::{BitMask, Collider, InteractionGroups};
use rapier3d::prelude as rapier;

/// Two normals whose dot product is below this press from opposite sides.
const OPPOSED: f32 = -0.2;
/// A point that is further than this from a seam, in m, is not touching it.
const TOUCH: f32 = 0.004;
/// A body at rest may lean on a seam with this share of its weight.
const LEANING: f32 = 0.5;

pub(super) struct SeamFilter<'a> {
    pub solids: &'a Solids,
    /// These get no friction, which would lock them in against any pull.
    pub wedged: &'a [rapier::RigidBodyHandle],
}

impl rapier::PhysicsHooks for SeamFilter<'_> {
    fn modify_solver_contacts(&self, context: &mut rapier::ContactModificationContext) {
        let bodies = [context.rigid_body1, context.rigid_body2];
        if bodies.iter().flatten().any(|body| self.wedged.contains(body)) {
            context.solver_contacts.iter_mut().for_each(|contact| contact.friction = 0.0);
        }
        let Some(real) = self.real_normal(context) else { return };
        let agreement = real.dot(*context.normal).max(0.0);
        context.solver_contacts.retain(|contact| contact.dist < TOUCH);
        context.solver_contacts.iter_mut().for_each(|contact| contact.dist *= agreement);
        *context.normal = real;
    }
}

impl SeamFilter<'_> {
    /// From the first collider to the second, as physics has it.
    fn real_normal(&self, context: &rapier::ContactModificationContext) -> Option<rapier::Vector> {
        let deepest = context.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
        let is_dynamic =
            |body: Option<rapier::RigidBodyHandle>| body.is_some_and(|body| context.bodies[body].is_dynamic());
        let (first, second) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
        let (scenery, own, piece, side) = match (is_dynamic(context.rigid_body1), is_dynamic(context.rigid_body2)) {
            (false, true) => (first, second, context.manifold.subshape1, 1.0),
            (true, false) => (second, first, context.manifold.subshape2, -1.0),
            _ => return None,
        };
        let (frame, normal, groups) = (scenery.position(), *context.normal * side, own.collision_groups());
        let middle = own.position().transform_point(own.shape().compute_local_aabb().center());
        let press = Press {
            collider: Handle::decode_from_u128(scenery.user_data),
            triangle: Some(piece),
            point: from_parry(frame.inverse_transform_point(deepest.point - normal * (deepest.dist / 2.0))),
            normal: from_parry(frame.rotation.inverse() * normal),
            from: from_parry(frame.inverse_transform_point(middle)),
        };
        let groups = InteractionGroups::new(BitMask(groups.memberships.bits()), BitMask(groups.filter.bits()));
        let real = self.solids.real_normal(press, Filter::default().with_groups(groups))?;
        Some(frame.rotation * to_parry(real) * side)
    }
}

/// Whether a body is pressed from opposite sides.
pub(super) fn is_wedged(body: &rapier::RigidBody, contacts: &rapier::NarrowPhase) -> bool {
    let normals = || {
        body.colliders().iter().flat_map(|&own| {
            contacts.contact_pairs_with(own).flat_map(move |pair| {
                let touching = pair.manifolds.iter().filter(|manifold| !manifold.data.solver_contacts.is_empty());
                touching.map(move |manifold| manifold.data.normal * if pair.collider1 == own { -1.0 } else { 1.0 })
            })
        })
    };
    normals().any(|first| normals().any(|second| first.dot(second) < OPPOSED))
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
