//! A swept pawn in the way of what moves: it is carried, pushed, or with no room crushed.

use super::slide::{overlap_tolerance, slide};
use crate::{
    collide::{Capsule, Contact, During, Filter, Limits, Meeting, Nature, Planes, Solids},
    engine::*,
    math::{horizontal, Vec3, FORWARD, LEFT, UP, ZERO},
    nodes,
    script::{Crushed, EventKind, Subject, Tick},
};
use fyrox::core::arrayvec::ArrayVec;

/// A push also undoes an overlap of up to this, in m.
const SHALLOW: f32 = 0.002;
/// A pawn with no room is crushed once something is so far into it, in m.
const CRUSH_DEPTH: f32 = 0.02;
/// How fast a loose body is made to draw clear of the pawn that is pushed into it, per second.
const CATCH_UP_RATE: f32 = 20.0;
const MOST_SURFACES: usize = 8;
/// The inside of a crusher that is a shell of triangles is looked for this far, in m.
const LARGEST_CRUSHER: f32 = 100.0;

/// How far `shape` goes in the last physics step, if it would go by `wish` and gives way to all that moved.
/// The error is as far as it can go when there is no room.
pub(super) fn give_way(solids: &Solids, shape: Capsule, wish: Vec3, filter: Filter) -> Result<Vec3, Vec3> {
    // Other swept pawns part from it by themselves.
    let filter = filter.without(Nature::Swept);
    let into_loose_bodies = |_| {
        let offset = clear_of(solids, shape, wish, filter.without(Nature::Loose))?;
        // One that it is still deep in from before has nowhere to go.
        let stuck = solids.overlap(shape, CRUSH_DEPTH + offset.norm(), filter.only(Nature::Loose));
        stuck.map_or(Ok(offset), |_| Err(ZERO))
    };
    clear_of(solids, shape, wish, filter)
        .or_else(into_loose_bodies)
        .map_err(|pushed| slide(solids, shape, pushed, filter.only(Nature::Fixed)).offset)
}

/// Passes a push of `offset` on to the loose body that it has put `shape` into, if any.
pub(super) fn pass_push_on(tick: &mut Tick, shape: Capsule, offset: Vec3, filter: Filter) {
    let Some(contact) = tick.solids().overlap(shape, 0.0, filter.only(Nature::Loose)) else { return };
    let (speed, away) = (-offset.dot(&contact.normal) / tick.dt, -contact.normal);
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, contact.body).filter(|_| speed > 0.0) {
        // Friction holds it back in every tick, so it has that to make up too.
        let speed = speed + (-contact.gap * CATCH_UP_RATE).min(speed);
        body.set_lin_vel(body.lin_vel() + away * (speed - body.lin_vel().dot(&away)).max(0.0));
    }
}

/// The error is where the movers alone would have it go.
fn clear_of(solids: &Solids, shape: Capsule, mut wish: Vec3, filter: Filter) -> Result<Vec3, Vec3> {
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
        // It has pushed along its mean normal, not its last, or a long tick would draw the pawn towards the hinge.
        let mean = (normal + hit.contact.normal) / (1.0 + normal.dot(&hit.contact.normal)).max(1.0);
        wish += (mean - normal * mean.dot(&normal)) * (least - normal.dot(&offset)).max(0.0);
        furthest = furthest.max(travel);
        if hit.contact.can_move {
            pushed += normal * (least - normal.dot(&pushed)).max(0.0);
            movers.add(normal);
        }
        // A wedge would squirt it out faster than anything moves. It may still be pushed up a slope.
        let is_plausible = |offset: &Vec3| horizontal(*offset).norm().max(offset.y.abs()) <= furthest + SHALLOW;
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
        // What slips along a swinging surface goes a little further than any point of it.
        travel /= (step.turn().norm() / 2.0).cos().max(0.5);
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
        let drivers = filter.only(Nature::Driven);
        let overlap = tick.solids().overlap(shape, overlap_tolerance(shape), drivers);
        *self = match (*self, overlap) {
            (Self::Crushed, None) if is_enclosed(tick.solids(), shape.centre(), drivers) => Self::Crushed,
            (_, None) => Self::Free,
            (Self::Crushed, _) => Self::Crushed,
            (_, Some(Contact { body: other, point, normal, gap, .. })) if gap < -CRUSH_DEPTH => {
                let pawn = tick.node;
                tick.send(Crushed { pawn, other, point, normal });
                tick.record(EventKind::Crush, Subject::Node(pawn), other, point, normal);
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
