//! When a weapon fires: its rate, and a press that comes a little early.

use pawnkit::prelude::*;

/// A press this many seconds before the weapon is ready still fires.
const PRESS_MEMORY: f32 = 0.15;
/// Seconds of slack, so that rounding does not put a shot off by a tick.
const SAME_TICK: f32 = 1e-6;
/// It stops counting after so many seconds, so that an idle weapon has no news for a network.
const LONG_READY: f32 = 0.5;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Cadence {
    ready_in: f32,
    wanted_for: f32,
    was_held: bool,
}

impl Cadence {
    pub fn press(&mut self) {
        self.wanted_for = PRESS_MEMORY;
    }

    /// How many shots are due in a tick of `dt`, at `interval` seconds apart.
    pub fn shots_due(&mut self, is_held: bool, interval: f32, dt: f32) -> u32 {
        self.ready_in = (self.ready_in - dt).max(-dt.max(LONG_READY));
        let mut due = 0;
        if self.ready_in <= SAME_TICK && (is_held || self.wanted_for > 0.0) {
            // Held fire keeps its rate at any tick rate. A fresh press starts the count anew.
            self.ready_in = if is_held && self.was_held { self.ready_in.max(-dt) } else { 0.0 };
            due = 1 + (-self.ready_in / interval) as u32;
            self.ready_in += due as f32 * interval;
            self.wanted_for = 0.0;
        }
        self.was_held = is_held;
        self.wanted_for = (self.wanted_for - dt).max(0.0);
        due
    }
}
