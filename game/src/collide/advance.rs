//! When a moving capsule first touches one convex piece.

use super::{distance::Separation, Capsule};
use crate::math::Vec3;

/// A smaller share of a motion than this towards a piece is rounding.
const LEAST_CLOSING: f32 = 2e-6;
/// A ray is swept as a ball of this radius, in m.
const LEAST_RADIUS: f32 = 3e-4;
/// The least and the most depth, in m, at which a sweep only grazes a surface.
const LEAST_GRAZE: f32 = 1e-4;
const MOST_GRAZE: f32 = 5e-4;

/// The two tolerances of every query. They grow with the rounding error far from the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins {
    /// The capsule's radius. A ray gets a fraction of a millimetre, to keep it on its side of a face.
    pub radius: f32,
    /// A path that cuts no deeper than this only grazes, so seams between flat pieces never snag.
    pub graze: f32,
    /// Whether a piece that it starts in touch with stops it, even if it is leaving.
    pub is_strict: bool,
}

impl Margins {
    pub fn new(capsule: &Capsule, motion: Vec3) -> Self {
        let rounding = (capsule.start.amax() + motion.amax()) * 2.0 * f32::EPSILON;
        Self {
            radius: capsule.radius.max(LEAST_RADIUS + 2.0 * rounding),
            graze: (capsule.radius * 0.002).clamp(LEAST_GRAZE, MOST_GRAZE) + rounding,
            is_strict: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The share of the motion at which it is a graze deep. A face always wins over its own edges.
    pub order: f32,
    /// The share of the motion at which it just touches.
    pub share: f32,
    pub at: Separation,
}

/// Newton's method on the distance, which is convex along a line and so is never overshot.
/// A piece that the capsule is leaving, or sliding along, is never hit, even from inside.
pub(super) fn advance(
    separation: impl Fn(Vec3) -> Separation,
    motion: Vec3,
    margins: Margins,
    limit: f32,
) -> Option<Arrival> {
    let least_closing = motion.amax() * LEAST_CLOSING;
    let mut share = 0.0;
    let mut steps_left = 32;
    loop {
        let at = separation(motion * share);
        let closing = -at.normal.dot(&motion);
        if margins.is_strict && share == 0.0 && at.distance < margins.radius {
            return Some(Arrival { order: 0.0, share: 0.0, at });
        }
        if closing <= least_closing || !at.distance.is_finite() {
            return None;
        }
        let room = at.distance - (margins.radius - margins.graze);
        if room <= margins.graze * 0.25 || steps_left == 0 {
            let touch = share + (at.distance - margins.radius) / closing;
            return Some(Arrival { order: share, share: touch.max(0.0).min(share), at });
        }
        share += room / closing;
        steps_left -= 1;
        if share > limit {
            return None;
        }
    }
}

/// The same in closed form, for a ball that is clear of a box and stays over one of its faces. Otherwise `None`.
pub(super) fn over_face(
    half: Vec3,
    start: Vec3,
    motion: Vec3,
    margins: Margins,
    limit: f32,
) -> Option<Option<Arrival>> {
    let outside = start.abs() - half;
    let axis = outside.imax();
    let side = start[axis].signum();
    let distance = outside[axis];
    let closing = -side * motion[axis];
    let order = if closing > motion.amax() * LEAST_CLOSING {
        (distance - margins.radius + margins.graze) / closing
    } else {
        f32::MAX
    };
    let end = start + motion * order.min(limit);
    let is_within = |other: usize| outside[other] <= 0.0 && end[other].abs() <= half[other];
    (distance > margins.radius && is_within((axis + 1) % 3) && is_within((axis + 2) % 3)).then(|| {
        let normal = Vec3::ith(axis, side);
        let mut point = end;
        point[axis] = side * half[axis];
        let at = Separation { distance: margins.radius - margins.graze, normal, point, is_on_face: true };
        (order <= limit).then(|| Arrival { order, share: (distance - margins.radius) / closing, at })
    })
}
