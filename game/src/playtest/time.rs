//! Times in a playtest, and the ticks that they fall in.

use std::ops::RangeInclusive;

pub(super) const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
/// A share of a tick that is only rounding.
const ROUNDING: f64 = 1e-6;

/// The first tick that starts at or after `seconds`. A time that is a tick's start but for rounding is that tick.
pub(super) fn tick_at(seconds: f64, rate: f64) -> u64 {
    (seconds * rate - ROUNDING).ceil().max(0.0) as u64
}

/// How many ticks have ended by `seconds`.
pub(super) fn last_tick_by(seconds: f64, rate: f64) -> u64 {
    (seconds * rate + ROUNDING).floor() as u64
}
