//! Noticing that a pawn is getting nowhere.

use pawnkit::prelude::*;

/// It has moved when it is so many m from where it last had.
const MOVED: f32 = 0.7;
/// One that must turn on the spot has moved too when it has turned by so many degrees.
const TURNED: f32 = 10.0;
/// It is snagged when it has stayed within so many m for so many seconds, for all its sidesteps and hops.
const SNAG_RADIUS: f32 = 1.5;
const SNAGGED_AFTER: f32 = 4.0;
/// Seconds without moving after which it gives up: alone, and when others are about, who may yet make way.
const PATIENCE: f32 = 8.0;
const PATIENCE_IN_CROWD: f32 = 30.0;
/// Moving without getting nearer, it gives up after so many seconds, and so many times what its path should take.
const LEAST_ALLOWED: f32 = 30.0;
const ALLOWED_FACTOR: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Watchdog {
    anchor: Vec3,
    anchor_yaw: f32,
    /// Seconds since it moved.
    pub stalled_for: f32,
    wide_anchor: Vec3,
    lingered_for: f32,
    /// The least that has been left of its path, in m, and the seconds since.
    least_left: Option<f32>,
    fruitless_for: f32,
    allowed: f32,
}

impl Watchdog {
    /// Takes in a tick in which it wanted to go at `speed`, with so many m `left`.
    pub fn watch(&mut self, position: Vec3, left: f32, speed: f32, dt: f32) {
        // A slow pawn is given as long as it takes to move at all.
        self.stalled_for += dt * speed.min(1.0);
        if horizontal(position - self.anchor).norm() > MOVED || (position.y - self.anchor.y).abs() > 2.0 * MOVED {
            self.anchor = position;
            self.stalled_for = 0.0;
        }
        self.lingered_for += dt * speed.min(1.0);
        if (position - self.wide_anchor).norm() > SNAG_RADIUS {
            self.wide_anchor = position;
            self.lingered_for = 0.0;
        }
        self.fruitless_for += dt * speed.min(1.0);
        self.allowed = self.allowed.max(ALLOWED_FACTOR * left / speed.max(1.0));
        if self.least_left.is_none_or(|least| left < least - MOVED) {
            self.forget_progress();
            self.least_left = Some(left);
        }
    }

    /// Takes in the heading of one that stands to turn.
    pub fn watch_turning(&mut self, yaw: f32) {
        if wrap_degrees(yaw - self.anchor_yaw).abs() > TURNED {
            self.anchor_yaw = yaw;
            self.stalled_for = 0.0;
        }
    }

    /// For when the goal has moved, or the way to it has changed.
    pub fn forget_progress(&mut self) {
        self.least_left = None;
        self.fruitless_for = 0.0;
        self.allowed = 0.0;
    }

    /// Says so once, and then counts afresh.
    pub fn take_snag(&mut self, is_in_crowd: bool) -> bool {
        let is_snagged = self.lingered_for > SNAGGED_AFTER;
        if is_snagged || is_in_crowd {
            self.lingered_for = 0.0;
        }
        is_snagged
    }

    pub fn has_given_up(&self, is_in_crowd: bool) -> bool {
        self.stalled_for > if is_in_crowd { PATIENCE_IN_CROWD } else { PATIENCE }
            || self.fruitless_for > LEAST_ALLOWED + self.allowed
    }
}
