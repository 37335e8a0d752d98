use super::View;
use crate::{
    engine::*,
    math::{Angles, Pose},
};
use std::f32::consts::TAU;

/// Seconds that it lasts after the last jolt.
const DURATION: f32 = 0.9;
/// Jolts add up to at most this strength.
const STRONGEST: f32 = 1.5;
/// For yaw, pitch and roll: the degrees at a strength of 1, and the swings in a second.
const SWINGS: [(f32, f32); 3] = [(1.8, 7.0), (2.2, 9.0), (1.0, 5.5)];

/// A shake that dies away. It only turns the view, so it never puts that inside a wall.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Shake {
    peak: f32,
    /// Seconds since the first jolt, and until it is over.
    seconds: f32,
    left: f32,
}

impl Shake {
    /// From this many m away, a jolt is not felt.
    pub const RANGE: f32 = 30.0;

    /// Adds a jolt that is `distance` m away.
    pub fn jolt(&mut self, strength: f32, distance: f32) {
        let felt = strength * (1.0 - distance / Self::RANGE).max(0.0);
        if felt > 0.0 {
            self.peak = (self.strength() + felt).min(STRONGEST);
            self.left = DURATION;
        }
    }

    /// The view after a tick of `dt`, for a player who likes `scale` times the shake.
    pub fn shaken(&mut self, view: View, scale: f32, dt: f32) -> View {
        self.left = (self.left - dt).max(0.0);
        self.seconds = if self.left > 0.0 { self.seconds + dt } else { 0.0 };
        let strength = self.strength() * scale;
        if strength == 0.0 {
            return view;
        }
        let [yaw, pitch, roll] = SWINGS.map(|(degrees, rate)| strength * degrees * (TAU * rate * self.seconds).sin());
        view.at(Pose { rotation: view.pose.rotation * Angles::new(yaw, pitch, roll).rotation(), ..view.pose })
    }

    fn strength(&self) -> f32 {
        self.peak * (self.left / DURATION).powi(2)
    }
}
