//! A body between something driven and something fixed. The driven one passes through it,
//! where physics would push the body through the floor.

use super::rapier_contacts::touching;
use rapier3d::prelude as rapier;

/// The two together are at least so far into the body, in m.
const DEPTH: f32 = 0.04;
/// The dot product of their normals is below this.
const FACING: f32 = -0.7;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Crush {
    pub body: rapier::RigidBodyHandle,
    pub by: rapier::ColliderHandle,
}

pub(super) struct Survey<'a> {
    pub bodies: &'a rapier::RigidBodySet,
    pub colliders: &'a rapier::ColliderSet,
    pub contacts: &'a rapier::NarrowPhase,
}

impl Survey<'_> {
    /// What has closed on `body` in the last substep.
    pub fn new_crush(&self, body: rapier::RigidBodyHandle) -> Option<Crush> {
        // Each collider of one kind, with its normal and how deep it is in the body.
        let pressing = |is_wanted: fn(&rapier::RigidBody) -> bool| {
            touching(&self.bodies[body], self.contacts).filter_map(move |(other, manifold, normal)| {
                let depth = manifold.data.solver_contacts.iter().map(|contact| -contact.dist).fold(0.0, f32::max);
                is_wanted(&self.bodies[self.colliders[other].parent()?]).then_some((other, normal, depth))
            })
        };
        let (by, ..) = pressing(rapier::RigidBody::is_kinematic).find(|&(_, normal, depth)| {
            let mut fixed = pressing(rapier::RigidBody::is_fixed);
            fixed.any(|(_, other_normal, other_depth)| normal.dot(other_normal) < FACING && depth + other_depth > DEPTH)
        })?;
        Some(Crush { body, by })
    }

    pub fn is_going_on(&self, crush: &Crush) -> bool {
        let own = self.bodies.get(crush.body).map_or(&[][..], |body| body.colliders());
        let mut pairs = own.iter().filter_map(|&own| self.contacts.contact_pair(own, crush.by));
        pairs.any(|pair| pair.manifolds.iter().flat_map(|manifold| &manifold.points).any(|point| point.dist < 0.0))
    }
}
