//! A flier's search: over a lattice in the air, from coarse to fine, asking the level itself what is in the way.

use super::{frontier::Frontier, Ending, Path, Request};
use crate::{
    collide::{Capsule, Solids},
    math::Vec3,
};

/// For each try: the lattice's spacing in the flier's widths, and the room that it keeps in m.
const TRIES: [(f32, f32); 3] = [(5.0, 1.5), (2.0, 0.6), (0.8, 0.05)];
/// The least width that spacing is reckoned from, in m.
const LEAST_WIDTH: f32 = 0.6;
const MOST_POINTS_IN_TRY: usize = 4000;
/// In about µs.
const WORK_OF_POINT: f32 = 20.0;
/// A near-shortest way is soon found, and is then pulled straight.
const EAGERNESS: f32 = 2.0;
/// A way is pulled tight from so many points on each of its legs.
const POINTS_ON_LEG: u8 = 8;
const STEPS: [[i32; 3]; 6] = [[0, 1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]];

#[derive(Clone, Debug, Default)]
pub(super) struct Flight {
    attempt: usize,
    /// With the steps that lead there.
    frontier: Frontier<[i32; 3], u32>,
    /// The corners that get nearest to the goal, with how near.
    nearest: Option<(f32, Vec<Vec3>)>,
    /// The same in this try, by index, with where its line to the goal stops.
    nearest_now: Option<(f32, usize, Vec3)>,
}

/// The air as one try sees it.
struct Air<'a> {
    request: &'a Request,
    solids: &'a Solids,
    spacing: f32,
    room: f32,
}

impl Air<'_> {
    fn point(&self, place: [i32; 3]) -> Vec3 {
        self.request.from + Vec3::from(place.map(|steps| steps as f32)) * self.spacing
    }

    /// How far it gets from one point towards another.
    fn stop(&self, from: Vec3, to: Vec3) -> Vec3 {
        let ball = Capsule::ball(from, self.request.gauge.radius + self.room);
        self.solids.sweep(ball, to - from, self.request.filter()).map_or(to, |hit| from.lerp(&to, hit.share))
    }

    /// A goal may be on the ground or by a wall, but not behind one.
    fn is_at_goal(&self, stop: Vec3) -> bool {
        let Request { to, reach, gauge, .. } = *self.request;
        let short = (to - stop).cap_magnitude(((to - stop).norm() - gauge.radius).max(0.0));
        (to - stop).norm() <= reach.max(gauge.radius + self.room * 2.0)
            && self.solids.ray(stop, short, self.request.filter()).is_none()
    }

    /// Without the start.
    fn straightened(&self, points: &[Vec3]) -> Vec<Vec3> {
        let mut corners: Vec<Vec3> = Vec::new();
        let mut from: usize = 0;
        while from + 1 < points.len() {
            let is_clear = |&to: &usize| self.stop(points[from], points[to]) == points[to];
            from = (from + 2..points.len()).rev().find(is_clear).unwrap_or(from + 1);
            corners.push(points[from]);
        }
        corners
    }

    /// The same way backwards, with its corners cut. It has both ends.
    fn tightened_back(&self, points: &[Vec3]) -> Vec<Vec3> {
        let shares = (1..=POINTS_ON_LEG).map(|step| f32::from(step) / f32::from(POINTS_ON_LEG));
        let legs = points.windows(2).rev();
        let along = legs.flat_map(|ends| shares.clone().map(|share| ends[1] * (1.0 - share) + ends[0] * share));
        let Some(mut last) = points.last().copied() else { return Vec::new() };
        let mut corners: Vec<Vec3> = vec![last];
        for point in along {
            let from = corners[corners.len() - 1];
            corners.extend((last != from && self.stop(from, point) != point).then_some(last));
            last = point;
        }
        corners.push(last);
        corners
    }
}

impl Flight {
    pub fn size(&self) -> usize {
        self.frontier.reached.len()
    }

    /// Goes on until it has an answer, or no allowance is left.
    pub fn advance(&mut self, request: &Request, solids: &Solids, allowance: &mut f32) -> Option<Path> {
        let tight = Air { request, solids, spacing: 0.0, room: 0.0 };
        if self.attempt == 0 && self.size() == 0 && tight.is_at_goal(tight.stop(request.from, request.to)) {
            return Some(Path::through(request.from, [request.to], Ending::Goal));
        }
        while let Some(&(widths, room)) = TRIES.get(self.attempt) {
            let air = Air { spacing: widths * LEAST_WIDTH.max(2.0 * request.gauge.radius), room, ..tight };
            self.frontier.offer([0; 3], 0, None, 0.0);
            while let Some(index) = self.frontier.best().filter(|_| self.frontier.closed_count < MOST_POINTS_IN_TRY) {
                (*allowance > 0.0).then(|| *allowance -= WORK_OF_POINT)?;
                let stop = air.stop(air.point(self.frontier.reached[index].place), request.to);
                if air.is_at_goal(stop) {
                    let mut corners = self.corners_to(&air, index, stop);
                    corners.pop();
                    return Some(Path::through(request.from, corners.into_iter().chain([request.to]), Ending::Goal));
                }
                self.expand(&air, index, stop);
            }
            self.end_try(&air);
        }
        let corners = self.nearest.take().map_or_else(|| vec![request.from], |(_, corners)| corners);
        Some(Path::through(request.from, corners, Ending::Nearest))
    }

    fn expand(&mut self, air: &Air, index: usize, stop: Vec3) {
        let distance = (air.request.to - stop).norm();
        if self.nearest_now.is_none_or(|(least, ..)| distance < least - air.spacing / 2.0) {
            self.nearest_now = Some((distance, index, stop));
        }
        self.frontier.close(index);
        let place = self.frontier.reached[index].place;
        let steps = self.frontier.reached[index].data + 1;
        for step in STEPS {
            let next: [i32; 3] = std::array::from_fn(|axis| place[axis] + step[axis]);
            let point = air.point(next);
            let estimate = steps as f32 * air.spacing + (air.request.to - point).norm() * EAGERNESS;
            if self.frontier.would_take(next, estimate) && air.stop(air.point(place), point) == point {
                self.frontier.offer(next, steps, Some(index), estimate);
            }
        }
    }

    /// A finer try has less room to spare, so it must get much nearer to be the better.
    fn end_try(&mut self, air: &Air) {
        if let Some((distance, index, stop)) = self.nearest_now.take() {
            if self.nearest.as_ref().is_none_or(|(least, _)| distance < least - 2.0 * TRIES[0].1) {
                self.nearest = Some((distance, self.corners_to(air, index, stop)));
            }
        }
        self.frontier = Frontier::default();
        self.attempt += 1;
    }

    fn corners_to(&self, air: &Air, index: usize, stop: Vec3) -> Vec<Vec3> {
        let way = self.frontier.way_to(index).into_iter().map(|reached| air.point(reached.place));
        let mut corners = air.straightened(&way.chain([stop]).collect::<Vec<Vec3>>());
        corners.insert(0, air.request.from);
        air.straightened(&air.tightened_back(&air.tightened_back(&corners)))
    }
}
