use crate::{
    collide::{Capsule, Contact, Filter, Solids},
    math::{Vec3, LEFT, UP},
};

/// A thing is thin if a square with this half width, in m, goes round it. The middle is `INSET` m behind its surface.
const RING: f32 = 0.18;
const INSET: f32 = 0.06;
/// It feels its way past what it ignores in steps of at least so many m, and takes at most so many.
const LEAST_STEP: f32 = 0.05;
const MOST_STEPS: usize = 256;

/// The ball with which a camera feels for walls. It passes poles, bars and trunks that are up to about 20 cm thick.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    solids: &'a Solids,
    radius: f32,
    filter: Filter,
}

impl<'a> Probe<'a> {
    /// Of so many m.
    pub fn new(solids: &'a Solids, radius: f32, filter: Filter) -> Self {
        Self { solids, radius, filter }
    }

    /// The share of `reach` that it can go from `start`. It also passes what `is_passed` picks.
    pub fn free_share(&self, start: Vec3, reach: Vec3, is_passed: impl Fn(&Contact) -> bool) -> f32 {
        // The far side of a thin mesh is met too, from within.
        let mut last_thin: Option<Vec3> = None;
        let mut blocks = |contact: &Contact| {
            if is_passed(contact) || last_thin.is_some_and(|middle| (contact.point - middle).norm() < RING) {
                return false;
            }
            let middle = contact.point - contact.normal * INSET;
            let is_thin = self.is_thin(middle, contact.normal);
            last_thin = if is_thin { Some(middle) } else { last_thin };
            !is_thin
        };
        let ball = |share: f32| Capsule::ball(start + reach * share, self.radius);
        let step = self.radius.max(LEAST_STEP);
        let mut share: f32 = 0.0;
        for _ in 0..MOST_STEPS {
            let Some(hit) = self.solids.sweep(ball(share), reach * (1.0 - share), self.filter) else { return 1.0 };
            share += (1.0 - share) * hit.share;
            if blocks(&hit.contact) {
                break;
            }
            // A wall may be just behind what it passes, even in the same mesh.
            let mut is_blocked = false;
            self.solids.contacts(ball(share), step, self.filter, |near| {
                is_blocked |= near.gap < -near.normal.dot(&reach.normalize()) * step && blocks(&near);
            });
            if is_blocked {
                break;
            }
            share += step / reach.norm();
            if share >= 1.0 {
                return 1.0;
            }
        }
        share
    }

    /// `out` is the normal of the surface before `middle`.
    fn is_thin(&self, middle: Vec3, out: Vec3) -> bool {
        let is_clear =
            |from: Vec3, to: Vec3| self.solids.ray(middle + from * RING, (to - from) * RING, self.filter).is_none();
        let square = |one: Vec3, other: Vec3| [one + other, other - one, -one - other, one - other];
        let goes_round = |corners: [Vec3; 4]| (0..4).all(|side| is_clear(corners[side], corners[(side + 1) % 4]));
        let level = UP.cross(&out).try_normalize(0.1).unwrap_or(LEFT);
        let upright = out.cross(&level);
        // The end of a bar is met along its length, and a flat surface has room for a square beside it.
        let is_end = || {
            goes_round(square(level, upright))
                && square(level, upright).iter().all(|corner| is_clear(corner + out, corner - out))
        };
        goes_round(square(out, level)) || goes_round(square(out, upright)) || is_end()
    }
}
