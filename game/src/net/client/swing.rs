//! Telling an error that must be made good from the echo of one that was.
//!
//! What a spring holds, as a car's height, comes right by itself before the server's word of it arrives. Making that
//! good puts it wrong the other way, and over a slow link that never ends. So an error that keeps changing sides is
//! trusted less and less.

use crate::math::ease;

/// The share of its trust that an error keeps when it changes sides.
const KEPT: f32 = 0.4;
const MOST_DOUBT: f32 = 0.9;
/// How fast doubt, and the memory of its size, die away, per second.
const DOUBT_FADES: f32 = 0.2;
const PEAK_FADES: f32 = 0.5;
/// An error of so many times its late size is a new one.
const NEWS: f32 = 2.0;
/// A smaller error, in any of its units, is on neither side.
const NOISE: f32 = 2e-3;

/// One number of an error, as it has been of late.
#[derive(Clone, Copy, Default)]
pub(super) struct Swing {
    side: f32,
    peak: f32,
    doubt: f32,
}

impl Swing {
    /// From 0 to 1. Call it once a tick.
    pub fn trust(&mut self, error: f32, dt: f32) -> f32 {
        self.doubt *= 1.0 - ease(DOUBT_FADES, dt);
        self.peak *= 1.0 - ease(PEAK_FADES, dt);
        if error.abs() > NEWS * self.peak {
            *self = Self::default();
        }
        self.peak = self.peak.max(error.abs());
        if error.abs() > NOISE && std::mem::replace(&mut self.side, error.signum()) * error < 0.0 {
            self.doubt = MOST_DOUBT.min(1.0 - KEPT * (1.0 - self.doubt));
        }
        1.0 - self.doubt
    }
}
