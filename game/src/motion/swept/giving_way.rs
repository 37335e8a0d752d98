//! A swept pawn in the way of what moves: it is carried, or pushed.

use super::{slide, squeeze::CRUSH_DEPTH};
use crate::{
    collide::{Capsule, Contact, During, Filter, Limits, Meeting, Nature, Planes, Solids},
    engine::*,
    math::{Vec3, ZERO},
    motion::{Push, Surroundings, Up},
};
use fyrox::core::arrayvec::ArrayVec;

/// A push also undoes an overlap of up to this, in m.
const SHALLOW: f32 = 0.002;
/// How fast a loose body is made to draw clear of the pawn that is pushed into it, per second.
const CATCH_UP_RATE: f32 = 20.0;
const MOST_SURFACES: usize = 8;

/// How far a shape went in the last physics step.
#[derive(Clone, Copy, Debug, Default)]
pub struct GivenWay {
    /// With no room, this is as far as it could go.
    pub offset: Vec3,
    pub had_room: bool,
}

/// Where a surface is at the end of the step.
struct Limit {
    normal: Vec3,
    /// The move along the normal that clears it.
    least: f32,
    /// How far it came.
    travel: f32,
}

/// What becomes of `shape` in the last physics step, if it would go by `wish` and gives way to all that moved.
pub fn give_way(solids: &Solids, shape: Capsule, wish: Vec3, filter: Filter, up: Up) -> GivenWay {
    // Other swept pawns part from it by themselves.
    let filter = filter.without(Nature::Swept);
    let into_loose_bodies = |_| {
        let offset = clear_of(solids, shape, wish, filter.without(Nature::Loose), up)?;
        // One that it is still deep in from before has nowhere to go.
        let stuck = solids.overlap(shape, CRUSH_DEPTH + offset.norm(), filter.only(Nature::Loose));
        stuck.map_or(Ok(offset), |_| Err(ZERO))
    };
    match clear_of(solids, shape, wish, filter, up).or_else(into_loose_bodies) {
        Ok(offset) => GivenWay { offset, had_room: true },
        Err(pushed) => {
            let offset = slide(solids, shape, pushed, filter.only(Nature::Fixed)).offset;
            GivenWay { offset, had_room: false }
        }
    }
}

/// Passes a push of `offset` on to the loose body that it has put `shape` into, if any.
pub fn pass_push_on(shape: Capsule, offset: Vec3, around: &Surroundings, dt: f32) -> Option<Push> {
    let contact = around.solids.overlap(shape, 0.0, around.filter.only(Nature::Loose))?;
    let speed = -offset.dot(&contact.normal) / dt;
    let velocity = around.velocity_of(contact.body).filter(|_| speed > 0.0)?;
    // Friction holds it back in every tick, so it has that to make up too.
    let speed = speed + (-contact.gap * CATCH_UP_RATE).min(speed);
    let away = -contact.normal;
    let lag = (speed - velocity.dot(&away)).max(0.0);
    Some(Push::Velocity { body: contact.body, velocity: velocity + away * lag })
}

/// The error is where the movers alone would have it go.
fn clear_of(solids: &Solids, shape: Capsule, mut wish: Vec3, filter: Filter, up: Up) -> Result<Vec3, Vec3> {
    let mut limits = Limits::default();
    let mut movers = Planes::default();
    let mut cleared = ArrayVec::<Handle<Node>, MOST_SURFACES>::new();
    let mut offset = wish;
    let mut pushed = wish;
    let mut furthest = wish.norm();
    for _ in 0..MOST_SURFACES {
        let Some(hit) = solids.meet(shape, offset, During::LastStep, filter, &cleared) else { return Ok(offset) };
        let Limit { normal, least, travel } = limit_of(solids, shape, &hit);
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
        let is_plausible =
            |&offset: &Vec3| up.horizontal(offset).norm().max(up.height(offset).abs()) <= furthest + SHALLOW;
        match limits.nearest(wish).filter(is_plausible) {
            Some(nearest) => offset = nearest,
            None => break,
        }
    }
    Err(movers.clip(pushed).cap_magnitude(furthest))
}

fn limit_of(solids: &Solids, shape: Capsule, hit: &Meeting) -> Limit {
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
    Limit { normal, least: (gap + SHALLOW).min(0.0) - clearance, travel }
}
