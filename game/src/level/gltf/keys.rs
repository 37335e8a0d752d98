//! A channel's keys, such that the engine plays them as glTF means them. It blends each number of a rotation by
//! itself, and its cubic curves are not glTF's. So both get more keys, with straight lines between.

use super::{accessors::Column, file::File};
use crate::math::Quat;
use fyrox::core::{algebra::Quaternion, math::curve::CurveKey};
use gltf::animation::{Channel, Interpolation, Property};

/// Within a turn of so many radians, a straight blend is at most 0.01° from a steady one.
const LONGEST_TURN: f32 = 0.3;
/// A cubic curve gets so many keys a second, and at most `MOST_STEPS` between two of its own.
const CUBIC_RATE: f32 = 60.0;
const MOST_STEPS: f32 = 64.0;

pub(super) struct Keys {
    pub times: Vec<f32>,
    /// A row for each time.
    pub values: Column,
    pub is_stepped: bool,
}

impl Keys {
    /// `None` if the times go backwards, or there are not `width` numbers for each.
    pub fn read(file: &File, channel: &Channel, width: usize) -> Result<Option<Self>, String> {
        let sampler = channel.sampler();
        let times = file.column(&sampler.input())?.numbers;
        let numbers = file.column(&sampler.output())?.numbers;
        let interpolation = sampler.interpolation();
        let rows = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if numbers.is_empty() || numbers.len() != rows * width || !times.is_sorted() {
            return Ok(None);
        }
        let mut keys =
            Self { times, values: Column { width, numbers }, is_stepped: interpolation == Interpolation::Step };
        let pay = |count: usize| {
            file.budget.spend(count, width * size_of::<CurveKey>()).map_err(|cause| format!("a channel {cause}"))
        };
        pay(keys.times.len())?;
        if interpolation == Interpolation::CubicSpline {
            let steps = |key: usize| ((keys.times[key + 1] - keys.times[key]) * CUBIC_RATE).min(MOST_STEPS);
            keys = keys.divided(steps, |key, share| keys.on_spline(key, share), pay)?;
        }
        if channel.target().property() == Property::Rotation {
            keys.take_short_ways();
            if interpolation == Interpolation::Linear {
                let steps = |key: usize| keys.rotation(key).angle_to(&keys.rotation(key + 1)) / LONGEST_TURN;
                keys = keys.divided(steps, |key, share| keys.on_arc(key, share), pay)?;
            }
        }
        Ok(Some(keys))
    }

    /// `value` gives the row at a share of the way from a key to the next.
    fn divided(
        &self,
        steps: impl Fn(usize) -> f32,
        value: impl Fn(usize, f32) -> Vec<f32>,
        pay: impl Fn(usize) -> Result<(), String>,
    ) -> Result<Self, String> {
        let last = self.times.len() - 1;
        let mut times = Vec::new();
        let mut numbers = Vec::new();
        for key in 0..=last {
            let count = if key == last { 1 } else { (steps(key).ceil() as usize).max(1) };
            pay(count - 1)?;
            for share in (0..count).map(|step| step as f32 / count as f32) {
                times.push(self.times[key] + self.span(key) * share);
                numbers.extend(value(key, share));
            }
        }
        Ok(Self { times, values: Column { numbers, ..self.values }, is_stepped: false })
    }

    fn next(&self, key: usize) -> usize {
        (key + 1).min(self.times.len() - 1)
    }

    fn span(&self, key: usize) -> f32 {
        self.times[self.next(key)] - self.times[key]
    }

    /// Each key of a spline has three rows: the slope that arrives, the value, and the slope that leaves.
    fn on_spline(&self, key: usize, share: f32) -> Vec<f32> {
        let from = self.values.row(key * 3 + 1);
        let leaving = self.values.row(key * 3 + 2);
        let arriving = self.values.row(self.next(key) * 3);
        let to = self.values.row(self.next(key) * 3 + 1);
        let rest = 1.0 - share;
        let eased = share * share * (3.0 - 2.0 * share);
        let part = |part: usize| {
            let bend = share * rest * (rest * leaving[part] - share * arriving[part]);
            from[part] + (to[part] - from[part]) * eased + bend * self.span(key)
        };
        (0..self.values.width).map(part).collect()
    }

    fn on_arc(&self, key: usize, share: f32) -> Vec<f32> {
        let from = self.rotation(key);
        let to = self.rotation(self.next(key));
        from.try_slerp(&to, share, f32::EPSILON).unwrap_or(from).coords.as_slice().to_vec()
    }

    fn rotation(&self, key: usize) -> Quat {
        let parts = std::array::from_fn::<f32, 4, _>(|part| self.values.row(key)[part]);
        Quat::try_new(Quaternion::from(parts), f32::EPSILON).unwrap_or_default()
    }

    /// A rotation and its negative are the same, so each key takes the sign that is nearer to the last key.
    fn take_short_ways(&mut self) {
        let mut last = Quat::identity().coords;
        let rotations: Vec<Quat> = (0..self.times.len()).map(|key| self.rotation(key)).collect();
        for (row, rotation) in self.values.rows_mut().zip(rotations) {
            last = if rotation.coords.dot(&last) < 0.0 { -rotation.coords } else { rotation.coords };
            row.copy_from_slice(last.as_slice());
        }
    }
}
