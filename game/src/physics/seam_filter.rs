//! Overruling the contacts that physics finds, where they are on a seam or hold a driven body in a wedge.

use super::crushes::Crush;
use crate::{
    collide::{from_parry, to_parry, Filter, Press, Solids},
    engine::*,
};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use rapier3d::prelude as rapier;

/// A point that is further than this from a seam, in m, is not touching it.
const TOUCH: f32 = 0.004;
/// The cosine of 15°, and of 1°.
const ROUND_AGREEMENT: f32 = 0.966;
const LEVEL: f32 = 0.999_85;

pub(super) struct SeamFilter<'a> {
    pub solids: &'a Solids,
    /// These get no friction, which would lock them in against any pull.
    pub wedged: &'a [rapier::RigidBodyHandle],
    pub crushes: &'a [Crush],
}

impl rapier::PhysicsHooks for SeamFilter<'_> {
    fn modify_solver_contacts(&self, context: &mut rapier::ContactModificationContext) {
        let bodies = [context.rigid_body1, context.rigid_body2];
        if bodies.iter().flatten().any(|body| self.wedged.contains(body)) {
            context.solver_contacts.iter_mut().for_each(|contact| contact.friction = 0.0);
        }
        let is_crush = |crush: &Crush| {
            bodies.contains(&Some(crush.body)) && [context.collider1, context.collider2].contains(&crush.by)
        };
        if self.crushes.iter().any(is_crush) {
            context.solver_contacts.clear();
        }
        let Some(pair) = Pair::of(context) else { return };
        if let Some(real) = self.real_normal(context, &pair) {
            pair.turn(context, real);
        }
        pair.centre_if_level(context);
    }
}

impl SeamFilter<'_> {
    /// Towards the body.
    fn real_normal(&self, context: &rapier::ContactModificationContext, pair: &Pair) -> Option<rapier::Vector> {
        let deepest = context.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
        let frame = pair.scenery.position();
        let normal = *context.normal * pair.side;
        let press = Press {
            collider: Handle::decode_from_u128(pair.scenery.user_data),
            triangle: Some(pair.piece),
            point: from_parry(frame.inverse_transform_point(deepest.point - normal * (deepest.dist / 2.0))),
            normal: from_parry(frame.rotation.inverse() * normal),
            from: from_parry(frame.inverse_transform_point(pair.middle())),
        };
        let groups = pair.own.collision_groups();
        let groups = InteractionGroups::new(BitMask(groups.memberships.bits()), BitMask(groups.filter.bits()));
        let real = self.solids.real_normal(press, Filter::default().with_groups(groups))?;
        Some(frame.rotation * to_parry(real))
    }
}

/// A dynamic body's collider, and one piece of the scenery.
struct Pair<'a> {
    body: &'a rapier::RigidBody,
    own: &'a rapier::Collider,
    scenery: &'a rapier::Collider,
    piece: u32,
    /// Turns the contact's normal towards the body.
    side: f32,
}

impl<'a> Pair<'a> {
    fn of(context: &rapier::ContactModificationContext<'a>) -> Option<Self> {
        let bodies = [&context.bodies[context.rigid_body1?], &context.bodies[context.rigid_body2?]];
        let first = &context.colliders[context.collider1];
        let second = &context.colliders[context.collider2];
        let manifold = context.manifold;
        match bodies.map(rapier::RigidBody::is_dynamic) {
            _ if context.solver_contacts.is_empty() => None,
            [false, true] => {
                Some(Self { body: bodies[1], own: second, scenery: first, piece: manifold.subshape1, side: 1.0 })
            }
            [true, false] => {
                Some(Self { body: bodies[0], own: first, scenery: second, piece: manifold.subshape2, side: -1.0 })
            }
            _ => None,
        }
    }

    fn middle(&self) -> rapier::Vector {
        self.own.position().transform_point(self.own.shape().compute_local_aabb().center())
    }

    /// Gives the contact the real surface's normal. What is round touches that surface at another place.
    fn turn(&self, context: &mut rapier::ContactModificationContext, real: rapier::Vector) {
        let found = *context.normal * self.side;
        let agreement = real.dot(found).max(0.0);
        let shift = self.round_shift(found, real);
        // The piece that it really lies on has its own contact.
        let is_needless = shift.is_some() && agreement < ROUND_AGREEMENT;
        context.solver_contacts.retain(|contact| contact.dist < TOUCH && !is_needless);
        let shift = shift.unwrap_or_default();
        for contact in context.solver_contacts.iter_mut() {
            contact.point += shift;
            contact.dist = contact.dist * agreement + shift.dot(real);
        }
        *context.normal = real * self.side;
    }

    /// From the place on a round body that has one normal to that with the other.
    fn round_shift(&self, found: rapier::Vector, real: rapier::Vector) -> Option<rapier::Vector> {
        match self.own.shape().as_typed_shape() {
            rapier::TypedShape::Ball(ball) => Some((found - real) * ball.radius),
            rapier::TypedShape::Capsule(capsule) => Some((found - real) * capsule.radius),
            rapier::TypedShape::Cylinder(cylinder) => {
                let axis = self.own.position().rotation * rapier::Vector::Y;
                (real.dot(axis).abs() < ROUND_AGREEMENT).then(|| (found - real).reject_from(axis) * cylinder.radius)
            }
            _ => None,
        }
    }

    /// A body that cannot tip may put all of its weight on any one piece, whose friction would turn it aside.
    fn centre_if_level(&self, context: &mut rapier::ContactModificationContext) {
        if self.body.is_rotation_locked() != [true, false, true] || context.normal.y.abs() < LEVEL {
            return;
        }
        let points = context.solver_contacts.iter().map(|contact| contact.point);
        let mean = points.sum::<rapier::Vector>() / context.solver_contacts.len().max(1) as f32;
        let shift = (self.middle() - mean).reject_from(*context.normal);
        context.solver_contacts.iter_mut().for_each(|contact| contact.point += shift);
    }
}
