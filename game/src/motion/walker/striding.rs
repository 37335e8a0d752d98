//! Walking: along the ground, up steps and down them.

use super::{shape::TOUCH, Support, Walked, Walker};
use crate::math::Vec3;

/// A step of exactly `step_height` is climbed, whatever the rounding. In m.
const STEP_SLACK: f32 = 0.002;
/// The most pieces that one tick's walk is cut into.
const MOST_STRIDES: f32 = 12.0;
/// The length of a stride, and of a short one, in radii of the capsule.
const STRIDE: f32 = 0.5;
const SHORT_STRIDE: f32 = 0.1;
/// Stepping up must get further by this share of the stride.
const LEAST_GAIN: f32 = 1e-3;
/// The cosine of the angle by which the capsule has rolled over an edge when it may be leaving it.
const OVER_EDGE: f32 = 0.95;

impl Walker<'_> {
    /// Walks a horizontal `motion` from standing on `support`, until it ends or the ground does.
    pub fn walk(&self, feet: Vec3, support: Support, motion: Vec3) -> Walked {
        // Short strides meet stairs one at a time at any tick rate.
        let strides = (motion.norm() / (self.shape.radius * STRIDE)).ceil().clamp(1.0, MOST_STRIDES);
        let mut walked = Walked { feet, support: Some(support), wall: None };
        for _ in 0..strides as u32 {
            let next = match walked.support {
                Some(support) => self.stride(walked.feet, support, motion / strides),
                None => self.slide_across(walked.feet, motion / strides, self.up.vector()),
            };
            walked = Walked { wall: walked.wall.or(next.wall), ..next };
        }
        walked
    }

    fn stride(&self, feet: Vec3, from: Support, motion: Vec3) -> Walked {
        let low = self.slide_across(feet, motion, from.face);
        let high = low.wall.and_then(|_| self.step_up(feet, from, motion, low.feet));
        high.unwrap_or_else(|| self.snap_down(low, from, motion))
    }

    /// Over what stopped it at `stopped`, if that gets it further.
    fn step_up(&self, feet: Vec3, from: Support, motion: Vec3, stopped: Vec3) -> Option<Walked> {
        let progress = |to: Vec3| self.up.horizontal(to - feet).dot(&motion);
        let to_beat = progress(stopped) + LEAST_GAIN * motion.norm_squared();
        let lift = (self.up.height(from.point) + self.step_height + STEP_SLACK - self.up.height(feet)).max(0.0);
        let lifted = feet + self.up * (lift * self.free_share(feet, self.up * lift));
        let attempt = |motion: Vec3| {
            let raised = self.slide_across(lifted, motion, self.up.vector());
            (progress(raised.feet) > to_beat).then(|| self.put_down(raised, feet, from))?
        };
        // A whole stride can reach past the tread of steep stairs, to a step that is too high.
        let short = motion.cap_magnitude(self.shape.radius * SHORT_STRIDE);
        attempt(motion).or_else(|| (short != motion).then(|| attempt(short))?)
    }

    /// Down again from `raised`, if that ends on ground no more than a step above where it set off.
    fn put_down(&self, raised: Walked, feet: Vec3, from: Support) -> Option<Walked> {
        let up = self.up;
        let drop = up * -(up.height(raised.feet - feet) + self.step_height + TOUCH);
        let landing = self.sweep(raised.feet, drop)?;
        let support = self.standing_on(&landing.contact)?;
        let gone = support.point - from.point;
        let slope_rise = up.height(up.along_floor(up.horizontal(gone), from.face)).max(0.0);
        let is_low_enough = up.height(gone) <= self.step_height + STEP_SLACK + slope_rise;
        is_low_enough.then_some(Walked { feet: raised.feet + drop * landing.share, support: Some(support), ..raised })
    }

    /// Keeps to the ground over a crest and down a step, but not off a ledge.
    fn snap_down(&self, walked: Walked, from: Support, motion: Vec3) -> Walked {
        let steepest_drop = motion.norm() * (1.0 / (self.least_up * self.least_up) - 1.0).max(0.0).sqrt();
        let reach = self.step_height + STEP_SLACK + steepest_drop;
        let mut feet = walked.feet;
        let mut support = self.support(feet);
        if support.is_none() {
            let drop = self.up * -(reach + TOUCH + self.up.height(feet - from.point).max(0.0));
            if let Some(hit) = self.sweep(feet, drop) {
                feet += drop * hit.share;
                support = self.support(feet).filter(|found| self.up.height(from.point - found.point) <= reach);
            }
        }
        match support.filter(|support| !self.is_leaving_ledge(feet, support, motion, reach)) {
            Some(support) => Walked { feet: self.seat(feet, Some(support)), support: Some(support), ..walked },
            None => Walked { support: None, ..walked },
        }
    }

    /// Whether it is going over `edge`, with no ground within `reach` below.
    fn is_leaving_ledge(&self, feet: Vec3, edge: &Support, motion: Vec3, reach: f32) -> bool {
        let up = self.up;
        let is_going_over = edge.normal.dot(&edge.face) < OVER_EDGE && up.horizontal(edge.normal).dot(&motion) > 0.0;
        is_going_over && {
            let beside_edge = up.with_height(feet, up.height(edge.point));
            self.solids.ray(beside_edge, up * -(reach + self.shape.radius * 0.5), self.filter).is_none()
        }
    }
}
