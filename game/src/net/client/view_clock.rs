//! Which of the server's frames is on the screen.

/// Seconds that the view is behind the snapshots as they come, so that one may be late or lost.
const DELAY: f64 = 0.1;
/// The share of each snapshot's earliness that is believed, and of the view's error that a tick makes up.
const TRUST: f64 = 0.05;
/// The view runs at most so much faster or slower than the server. With an error of over `LOST` seconds, it jumps.
const SLEW: f64 = 0.05;
const LOST: f64 = 0.3;

#[derive(Default)]
pub(super) struct ViewClock {
    /// At the end of this tick. `None` before the first snapshot.
    pub now: Option<f64>,
    /// The frame that a snapshot which came now would have.
    expected: f64,
}

impl ViewClock {
    pub fn hear(&mut self, frame: u32, dt: f32) {
        let early = f64::from(frame) - self.expected;
        let is_lost = self.now.is_none() || early.abs() * f64::from(dt) > LOST;
        self.expected += if is_lost { early } else { early * TRUST };
        self.now.get_or_insert(self.expected - DELAY / f64::from(dt));
    }

    pub fn advance(&mut self, dt: f32) {
        let Some(now) = &mut self.now else { return };
        self.expected += 1.0;
        *now += 1.0;
        let error = self.expected - DELAY / f64::from(dt) - *now;
        *now += if error.abs() * f64::from(dt) > LOST { error } else { (error * TRUST).clamp(-SLEW, SLEW) };
    }
}
