//! Sliding along what is in the way, and getting out of what one is inside.

use crate::{
    engine::*,
    math::{Angles, Vec3, FORWARD, UP, ZERO},
    script::Tick,
    sweep::{Capsule, Contact, Filter, Planes, Solids},
};

/// Shallower overlaps than this, in metres, are rounding.
pub(super) const OVERLAP_TOLERANCE: f32 = 0.001;
/// How fast something that starts inside a solid leaves it, in m/s, unless it is very deep.
const ESCAPE_SPEED: f32 = 4.0;

#[derive(Default)]
pub(super) struct Slid {
    pub offset: Vec3,
    pub planes: Planes,
    pub first: Option<Contact>,
}

/// Moves as far along `motion` as sliding allows.
pub(super) fn slide(solids: &Solids, shape: Capsule, motion: Vec3, filter: Filter) -> Slid {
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

/// The move that frees `shape`: zero if it is free, `None` if there is no room near it.
pub(crate) fn escape(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter) -> Option<Vec3> {
    let mut offset = ZERO;
    for _ in 0..12 {
        let Some(overlap) = solids.overlap(shape.moved(offset), tolerance, filter) else {
            return Some(offset);
        };
        offset += slide(solids, shape.moved(offset), overlap.normal * -overlap.gap, filter).offset;
    }
    // The short way out is blocked, as by the floor under a block. Look further, but not through walls.
    let centre = (shape.start + shape.end) / 2.0;
    let around = (0..8).map(|eighth| Angles::from_yaw(eighth as f32 * 45.0).rotation() * FORWARD);
    let distances = std::iter::successors(Some(0.05_f32), |distance| Some(distance * 1.3)).take(26);
    let mut offsets = distances.flat_map(|distance| around.clone().chain([UP]).map(move |way| way * distance));
    let inside = solids.overlap(Capsule::ball(centre, 0.0), 0.0, filter).map(|contact| contact.collider);
    let way_out = inside.map_or(filter, |collider| filter.and_ignoring(collider));
    offsets.find(|&offset| {
        solids.overlap(shape.moved(offset), tolerance, filter).is_none()
            && solids.ray(centre, offset, way_out).is_none()
    })
}

/// This tick's move out of an overlap, if there is one: at once from what moves, else without flinging.
pub(super) fn ease_out(solids: &Solids, shape: Capsule, filter: Filter, dt: f32) -> Option<Vec3> {
    let overlap = solids.overlap(shape, OVERLAP_TOLERANCE, filter)?;
    let way_out = escape(solids, shape, OVERLAP_TOLERANCE, filter)?;
    let speed = ESCAPE_SPEED.max(way_out.norm() * 8.0);
    Some(if overlap.can_move { way_out } else { way_out.cap_magnitude(speed * dt) })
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
