//! Sliding along what is in the way.

use crate::{
    collide::{Capsule, Contact, Filter, Planes, Solids},
    engine::*,
    math::{Vec3, UP, ZERO},
    script::Tick,
};

/// Shallower overlaps than this, in m, are rounding. That grows far from the origin.
pub(super) fn overlap_tolerance(shape: Capsule) -> f32 {
    0.001 + shape.start.amax() * 4.0 * f32::EPSILON
}

#[derive(Default)]
pub(crate) struct Slid {
    pub offset: Vec3,
    pub planes: Planes,
    pub first: Option<Contact>,
}

/// Moves as far along `motion` as sliding allows.
pub(crate) fn slide(solids: &Solids, shape: Capsule, motion: Vec3, filter: Filter) -> Slid {
    let mut slid = Slid::default();
    let mut left = motion;
    for _ in 0..5 {
        // Clipping the wish, not the last result, is what keeps a corner from shaking.
        let leg = slid.planes.clip(left);
        let Some(hit) = solids.sweep(shape.moved(slid.offset), leg, filter) else {
            slid.offset += leg;
            break;
        };
        slid.offset += leg * hit.share;
        left *= 1.0 - hit.share;
        slid.planes.add(hit.contact.normal);
        slid.first.get_or_insert(hit.contact);
    }
    slid
}

/// Reports an impact when a contact begins, and not again while it lasts.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Bumper {
    quiet_until: f64,
    normal: Vec3,
}

impl Bumper {
    pub fn touch(&mut self, tick: &mut Tick, contact: &Contact, velocity: Vec3) {
        if tick.time > self.quiet_until || self.normal.dot(&contact.normal) < 0.7 {
            let closing = tick.solids().velocity_at(contact.collider, contact.point) - velocity;
            tick.impact(contact, closing.dot(&contact.normal));
        }
        (self.quiet_until, self.normal) = (tick.time + f64::from(0.1 + tick.dt), contact.normal);
    }
}

/// What the pawn at `node` passes through: itself, and what its collider's groups leave out.
pub(super) fn own_filter(graph: &Graph, node: Handle<Node>, collider: Handle<Node>) -> Filter {
    let own = graph.try_get_of_type::<fyrox::scene::collider::Collider>(collider);
    Filter::ignoring(node).with_groups(own.map(|own| own.collision_groups()).unwrap_or_default())
}

/// Gives the pawn's collider, if it has one, the shape that the pawn sweeps.
pub(super) fn fit_collider(graph: &mut Graph, collider: Handle<Node>, shape: Capsule) {
    use fyrox::scene::collider::{Collider, ColliderShape};
    let fitted = match shape.start == shape.end && shape.start == ZERO {
        true => ColliderShape::ball(shape.radius),
        false => ColliderShape::capsule(shape.start, shape.end + UP * 1e-4, shape.radius),
    };
    if let Some(collider) = graph.try_get_mut_of_type::<Collider>(collider).ok().filter(|old| *old.shape() != fitted) {
        collider.set_shape(fitted);
        collider.set_position(ZERO);
    }
}
