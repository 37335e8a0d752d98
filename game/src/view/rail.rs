use crate::{
    engine::*,
    math::{direction, Vec3},
};

/// Points nearer together than this, in m, count as one.
const SAME_POINT: f32 = 1e-3;
/// The nearest place is looked for at so many in each stretch, and then closed in on by halving.
const SAMPLES: usize = 8;
const HALVINGS: usize = 20;
/// A dolly goes at most so many times as fast as its target, and so many m/s more.
const PACE: f32 = 1.5;
const SPARE_SPEED: f32 = 4.0;

/// A smooth curve through some points. A place on it is measured in m along the straight lines between them.
#[derive(Clone, Debug, Default)]
pub struct Rail {
    /// Each with its place.
    points: Vec<(f32, Vec3)>,
}

impl Rail {
    /// Lays it through these points instead.
    pub fn lay(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.points.clear();
        for point in points {
            let step = self.points.last().map_or(f32::MAX, |&(_, last)| (point - last).norm());
            if step > SAME_POINT && point.norm().is_finite() {
                self.points.push((self.points.last().map_or(0.0, |&(place, _)| place + step), point));
            }
        }
    }

    /// The place of its end.
    pub fn length(&self) -> f32 {
        self.points.last().map_or(0.0, |&(place, _)| place)
    }

    /// The point at a place. `None` if it has no points.
    pub fn point(&self, place: f32) -> Option<Vec3> {
        self.at(place).map(|(point, _)| point)
    }

    /// Places from end to end, near enough together to draw it by.
    pub fn places(&self) -> impl Iterator<Item = f32> + '_ {
        let stretches = self.points.windows(2).map(|ends| (ends[0].0, ends[1].0));
        let inner = stretches
            .flat_map(|(from, to)| (0..SAMPLES).map(move |step| from + (to - from) * step as f32 / SAMPLES as f32));
        inner.chain([self.length()])
    }

    /// The place that is nearest to a point.
    pub fn nearest(&self, target: Vec3) -> f32 {
        let distance = |place: f32| self.point(place).map_or(0.0, |point| (point - target).norm());
        let slope = |place: f32| self.at(place).map_or(0.0, |(point, tangent)| (point - target).dot(&tangent));
        let dips =
            self.places().zip(self.places().skip(1)).filter(|&(from, to)| slope(from) <= 0.0 && slope(to) >= 0.0);
        let bottoms = dips.map(|(mut from, mut to)| {
            for _ in 0..HALVINGS {
                let middle = (from + to) / 2.0;
                *(if slope(middle) < 0.0 { &mut from } else { &mut to }) = middle;
            }
            from
        });
        bottoms
            .chain([0.0, self.length()])
            .min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
            .unwrap_or(0.0)
    }

    /// The point and the tangent of a cubic Hermite curve.
    fn at(&self, place: f32) -> Option<(Vec3, Vec3)> {
        let next =
            self.points.partition_point(|&(start, _)| start <= place).max(1).min(self.points.len().checked_sub(1)?);
        let Some(last) = next.checked_sub(1) else { return Some((self.points[0].1, Vec3::zeros())) };
        let [(start, from), (end, to)] = [self.points[last], self.points[next]];
        let length = end - start;
        let [leaving, arriving] = [last, next].map(|index| self.heading(index) * length);
        let share = ((place - start) / length).clamp(0.0, 1.0);
        let square = 3.0 * (to - from) - 2.0 * leaving - arriving;
        let cube = leaving + arriving - 2.0 * (to - from);
        Some((
            from + (leaving + (square + cube * share) * share) * share,
            leaving + (2.0 * square + 3.0 * cube * share) * share,
        ))
    }

    fn heading(&self, index: usize) -> Vec3 {
        let around = &self.points[index.saturating_sub(1)..self.points.len().min(index + 2)];
        around.windows(2).map(|ends| direction(ends[1].1 - ends[0].1)).sum::<Vec3>() / (around.len() - 1) as f32
    }
}

/// Keeps to the place on a [`Rail`] that is nearest to a point. Where that leaps, as inside a bend, it rolls there.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Dolly {
    place: Option<f32>,
    last_target: Vec3,
}

impl Dolly {
    /// Where it is after a tick of `dt`. `None` on a rail with no points.
    pub fn roll(&mut self, rail: &Rail, target: Vec3, dt: f32) -> Option<Vec3> {
        let wanted = rail.nearest(target);
        let most = (target - std::mem::replace(&mut self.last_target, target)).norm() * PACE + SPARE_SPEED * dt;
        let place = self.place.map_or(wanted, |place| wanted.clamp(place - most, place + most));
        rail.point(*self.place.insert(place))
    }
}
