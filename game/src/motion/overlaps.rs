//! Getting out of what one is inside, and parting from other pawns.

use super::slide::{overlap_tolerance, slide};
use crate::{
    collide::{Capsule, Contact, Filter, Nature, Solids},
    engine::*,
    math::{direction, horizontal, Angles, Vec3, FORWARD, UP, ZERO},
    nodes,
    script::Tick,
};

/// How fast something that starts inside a solid leaves it, in m/s, unless it is very deep.
const ESCAPE_SPEED: f32 = 4.0;
/// Pawns that overlap make for a gap of this share of their radius, so that a crowd loosens from within.
const ELBOW_ROOM: f32 = 0.4;
/// They go on for so long after their last overlap.
const PARTING_SECONDS: f64 = 0.25;
/// In degrees. Its multiples spread evenly round a circle.
const GOLDEN_ANGLE: f64 = 137.507_764;
/// A normal that is more upright than this is of a pawn above or below, not beside.
const STACKED: f32 = 0.7;

/// The move that frees `shape`: zero if it is free, `None` if there is no room near it.
pub(crate) fn escape(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter) -> Option<Vec3> {
    short_way_out(solids, shape, tolerance, filter).or_else(|| long_way_out(solids, shape, tolerance, filter))
}

fn short_way_out(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter) -> Option<Vec3> {
    let mut offset = ZERO;
    for _ in 0..12 {
        let Some(overlap) = solids.overlap(shape.moved(offset), tolerance, filter) else {
            return Some(offset);
        };
        offset += slide(solids, shape.moved(offset), overlap.normal * -overlap.gap, filter).offset;
    }
    None
}

/// The short way out is blocked, as by the floor under a block. Look further, but not through walls.
fn long_way_out(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter) -> Option<Vec3> {
    let centre = shape.centre();
    let around = (0..8).map(|eighth| Angles::from_yaw(eighth as f32 * 45.0).rotation() * FORWARD);
    let distances = std::iter::successors(Some(0.05_f32), |distance| Some(distance * 1.3)).take(26);
    let mut offsets = distances.flat_map(|distance| around.clone().chain([UP]).map(move |way| way * distance));
    let inside = solids.overlap(Capsule::ball(centre, 0.0), 0.0, filter).map(|contact| contact.collider);
    let way_out = inside.map_or(filter, |collider| filter.and_passing(collider));
    offsets.find(|&offset| {
        solids.overlap(shape.moved(offset), tolerance, filter).is_none()
            && solids.ray(centre, offset, way_out).is_none()
    })
}

/// This tick's move out of anything but other swept pawns, without flinging.
pub(super) fn ease_out(solids: &Solids, shape: Capsule, filter: Filter, dt: f32) -> Option<Vec3> {
    let (filter, tolerance) = (filter.without(Nature::Swept), overlap_tolerance(shape));
    let firm = filter.without(Nature::Loose);
    solids.overlap(shape, tolerance, filter)?;
    // A loose body that leaves no room is pushed off by physics.
    let way_out = short_way_out(solids, shape, tolerance, filter).or_else(|| escape(solids, shape, tolerance, firm))?;
    let speed = ESCAPE_SPEED.max(way_out.norm() * 8.0);
    (way_out != ZERO).then(|| way_out.cap_magnitude(speed * dt))
}

/// Making room among other swept pawns.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Parting {
    until: f64,
}

impl Parting {
    pub fn is_going_on(&self, tick: &Tick) -> bool {
        tick.time < self.until
    }

    /// This tick's move away from those that `shape` overlaps.
    pub fn step(&mut self, tick: &Tick, shape: Capsule, filter: Filter) -> Vec3 {
        let others = filter.only(Nature::Swept);
        let (room, tolerance) = (shape.radius * ELBOW_ROOM, overlap_tolerance(shape));
        let (mut away, mut overlaps) = (ZERO, false);
        tick.solids().contacts(shape, room, others, |contact| {
            overlaps |= contact.gap < -tolerance;
            away += match contact.normal.y.abs() > STACKED {
                true => contact.normal * (-contact.gap).max(0.0),
                false => way_apart(tick, &contact) * (room - contact.gap),
            };
        });
        if overlaps {
            self.until = tick.time + PARTING_SECONDS;
        }
        if self.is_going_on(tick) {
            away.cap_magnitude(ESCAPE_SPEED * tick.dt)
        } else {
            ZERO
        }
    }
}

/// Pawns on one spot have no side to part to, so each takes a direction of its own.
fn way_apart(tick: &Tick, contact: &Contact) -> Vec3 {
    let apart = horizontal(tick.pose().position - nodes::pose(tick.graph(), contact.body).position);
    if apart.norm() > 1e-3 {
        return direction(contact.normal);
    }
    let place = tick.pawns().iter().position(|&pawn| pawn == tick.node).unwrap_or_default();
    Angles::from_yaw((place as f64 * GOLDEN_ANGLE % 360.0) as f32).rotation() * FORWARD
}
