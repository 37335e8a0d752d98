//! Getting out of what one is inside.

use super::slide;
use crate::{
    collide::{Capsule, Filter, Nature, Solids},
    math::{Angles, Vec3, FORWARD, ZERO},
    motion::{Surroundings, Up},
};

/// How fast something that starts inside a solid leaves it, in m/s, unless it is very deep.
pub const ESCAPE_SPEED: f32 = 4.0;
/// One that is very deep goes so many times its way out in a second.
const DEEP_ESCAPE_RATE: f32 = 8.0;
/// Shallower overlaps than this, in m, are rounding, near the origin.
const LEAST_OVERLAP: f32 = 0.001;
const MOST_PUSHES_OUT: usize = 12;
/// The search for a long way out begins so far off, in m, and each of its rings is so many times wider.
const FIRST_RING: f32 = 0.05;
const RING_GROWTH: f32 = 1.3;
const RINGS: usize = 26;

/// Shallower overlaps than this, in m, are rounding. That grows far from the origin.
pub fn overlap_tolerance(shape: Capsule) -> f32 {
    LEAST_OVERLAP + shape.start.amax() * 4.0 * f32::EPSILON
}

/// Whether `shape` is in anything by more than rounding.
pub fn is_inside(shape: Capsule, around: &Surroundings) -> bool {
    around.solids.overlap(shape, overlap_tolerance(shape), around.filter).is_some()
}

/// The move that takes `shape` to no more than `tolerance` inside anything: zero if it is free, and `None` if there
/// is no room near it. Where the short way out is blocked it looks to the sides and `up`, never down.
pub fn escape(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter, up: Up) -> Option<Vec3> {
    short_way_out(solids, shape, tolerance, filter).or_else(|| long_way_out(solids, shape, tolerance, filter, up))
}

/// This tick's move out of anything but other swept pawns, without flinging.
pub fn ease_out(solids: &Solids, shape: Capsule, filter: Filter, up: Up, dt: f32) -> Option<Vec3> {
    let filter = filter.without(Nature::Swept);
    let tolerance = overlap_tolerance(shape);
    solids.overlap(shape, tolerance, filter)?;
    // A loose body that leaves no room is pushed off by physics.
    let into_loose_bodies = || escape(solids, shape, tolerance, filter.without(Nature::Loose), up);
    let way_out = short_way_out(solids, shape, tolerance, filter).or_else(into_loose_bodies)?;
    let speed = ESCAPE_SPEED.max(way_out.norm() * DEEP_ESCAPE_RATE);
    (way_out != ZERO).then(|| way_out.cap_magnitude(speed * dt))
}

/// The same as [`escape`], without looking further.
pub fn short_way_out(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter) -> Option<Vec3> {
    let mut offset = ZERO;
    for _ in 0..MOST_PUSHES_OUT {
        let Some(overlap) = solids.overlap(shape.moved(offset), tolerance, filter) else {
            return Some(offset);
        };
        offset += slide(solids, shape.moved(offset), overlap.normal * -overlap.gap, filter).offset;
    }
    None
}

/// The short way out is blocked, as by the floor under a block. Look further, but not through walls.
fn long_way_out(solids: &Solids, shape: Capsule, tolerance: f32, filter: Filter, up: Up) -> Option<Vec3> {
    let centre = shape.centre();
    let frame = up.frame();
    let sideways = (0..8).map(|eighth| frame * (Angles::from_yaw(eighth as f32 * 45.0).rotation() * FORWARD));
    let ways = sideways.chain([up.vector()]);
    let distances = std::iter::successors(Some(FIRST_RING), |distance| Some(distance * RING_GROWTH)).take(RINGS);
    let mut offsets = distances.flat_map(|distance| ways.clone().map(move |way| way * distance));
    let inside = solids.overlap(Capsule::ball(centre, 0.0), 0.0, filter);
    let walls = inside.map_or(filter, |contact| filter.and_passing(contact.collider));
    offsets.find(|&offset| {
        solids.overlap(shape.moved(offset), tolerance, filter).is_none() && solids.ray(centre, offset, walls).is_none()
    })
}
