//! A swept pawn in the way of what moves: it is carried, pushed, or with no room crushed.

use super::slide::{overlap_tolerance, slide};
use crate::{
    engine::*,
    math::{level, Vec3, FORWARD, LEFT, UP},
    script::{Crushed, EventKind, Party, Tick},
    sweep::{Capsule, Contact, During, Filter, Limits, Meeting, Nature, Planes, Solids},
};
use fyrox::core::arrayvec::ArrayVec;

/// A push also undoes an overlap of up to this, in m.
const SHALLOW: f32 = 0.002;
/// A pawn with no room is crushed once something is so far into it, in m.
const CRUSH_DEPTH: f32 = 0.02;
const MOST_SURFACES: usize = 8;
/// The inside of a crusher that is a shell of triangles is looked for this far, in m.
const LARGEST_CRUSHER: f32 = 100.0;

/// How far `shape` goes in the last physics step, if it would go by `wish` and gives way to all that moved.
/// The error is as far as it can go when there is no room.
pub(super) fn give_way(solids: &Solids, shape: Capsule, wish: Vec3, filter: Filter) -> Result<Vec3, Vec3> {
    // Other swept pawns part from it by themselves, and physics makes a loose body give way.
    let filter = filter.without(Nature::Swept);
    clear_of(solids, shape, wish, filter)
        .or_else(|_| clear_of(solids, shape, wish, filter.without(Nature::Loose)))
        .map_err(|pushed| slide(solids, shape, pushed, filter.only_fixed()).offset)
}

/// The error is where the movers alone would have it go.
fn clear_of(solids: &Solids, shape: Capsule, wish: Vec3, filter: Filter) -> Result<Vec3, Vec3> {
    let (mut limits, mut movers) = (Limits::default(), Planes::default());
    let (mut offset, mut pushed, mut furthest) = (wish, wish, wish.norm());
    let mut cleared = ArrayVec::<Handle<Node>, MOST_SURFACES>::new();
    for _ in 0..MOST_SURFACES {
        let Some(hit) = solids.meet(shape, offset, During::LastStep, filter, &cleared) else { return Ok(offset) };
        let (normal, least, travel) = limit_of(solids, shape, &hit);
        // A surface that swings cuts into the straight way to a place that is clear of it.
        if travel > 0.0 && normal.dot(&offset) >= least - SHALLOW / 4.0 {
            cleared.push(hit.contact.collider);
        }
        limits.add(normal, least);
        furthest = furthest.max(travel);
        if hit.contact.can_move {
            pushed += normal * (least - normal.dot(&pushed)).max(0.0);
            movers.add(normal);
        }
        // A wedge would squirt it out faster than anything moves. It may still be pushed up a slope.
        let is_plausible = |offset: &Vec3| level(*offset).norm().max(offset.y.abs()) <= furthest + SHALLOW;
        match limits.nearest(wish).filter(is_plausible) {
            Some(nearest) => offset = nearest,
            None => break,
        }
    }
    Err(movers.clip(pushed).cap_magnitude(furthest))
}

/// Where the surface is at the end of the step: its normal, the move along that which clears it, and how far it came.
fn limit_of(solids: &Solids, shape: Capsule, hit: &Meeting) -> (Vec3, f32, f32) {
    let Contact { collider, mut point, mut normal, gap, .. } = hit.contact;
    let mut travel = 0.0;
    if let Some(step) = solids.span(collider, During::LastStep) {
        let rest = step.part(hit.share, 1.0);
        point += rest.carry(point);
        normal = rest.to.rotation * rest.from.rotation.inverse_transform_vector(&normal);
        travel = step.carry(point).norm().max(step.carry(point + normal * shape.radius).norm());
    }
    let clearance = normal.dot(&(shape.start - point)).min(normal.dot(&(shape.end - point))) - shape.radius;
    (normal, (gap + SHALLOW).min(0.0) - clearance, travel)
}

/// How hard pressed a pawn is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) enum Squeeze {
    #[default]
    Free,
    /// Something has closed on it, and it must not be thrown out sideways.
    Pinched,
    /// It stays where it is. It can walk out, through what crushes it.
    Crushed,
}

impl Squeeze {
    /// Call it after giving way, with the shape where it now is. Scripts hear once of each crush.
    pub fn update(&mut self, tick: &mut Tick, shape: Capsule, filter: Filter, had_room: bool) {
        if had_room && *self == Self::Free {
            return;
        }
        let drivers = filter.without(Nature::Fixed).without(Nature::Loose).without(Nature::Swept);
        let overlap = tick.solids().overlap(shape, overlap_tolerance(shape), drivers);
        *self = match (*self, overlap) {
            (Self::Crushed, None) if is_enclosed(tick.solids(), shape.centre(), drivers) => Self::Crushed,
            (_, None) => Self::Free,
            (Self::Crushed, _) => Self::Crushed,
            (_, Some(Contact { body: other, point, normal, gap, .. })) if !had_room && gap < -CRUSH_DEPTH => {
                let pawn = tick.node;
                tick.send(Crushed { pawn, other, point, normal });
                tick.note(EventKind::Crush, Party::Node(pawn), other, point, normal);
                Self::Crushed
            }
            _ => Self::Pinched,
        };
    }
}

/// Whether one collider is all round `point`.
fn is_enclosed(solids: &Solids, point: Vec3, filter: Filter) -> bool {
    let seen = |way: Vec3| solids.ray(point, way * LARGEST_CRUSHER, filter).map(|hit| hit.contact.collider);
    let above = seen(UP);
    above.is_some() && [-UP, LEFT, -LEFT, FORWARD, -FORWARD].into_iter().all(|way| seen(way) == above)
}
