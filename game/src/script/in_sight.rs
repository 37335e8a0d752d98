//! Sparing the work of showing what no one sees.

use super::Tick;
use crate::{engine::*, math::Vec3};

/// What was in sight at the end of the last tick, on this machine. Nothing that is simulated may depend on it.
impl Tick<'_> {
    /// How much of a picture's height a ball takes up, at most: 0 if it is in none, and up to 1.
    ///
    /// ```
    /// use pawnkit::{math::FORWARD, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.spawn("fixed_camera", [0.0; 3]);
    /// let shares = rig.tick().with_tick(|tick| [10.0, -10.0].map(|z| tick.share_of_view(FORWARD * z, 1.0)));
    /// assert!(shares[0] > 0.1 && shares[1] == 0.0);
    /// ```
    pub fn share_of_view(&self, centre: Vec3, radius: f32) -> f32 {
        self.shared.gazes.iter().map(|gaze| gaze.share_of(centre, radius)).fold(0.0, f32::max)
    }

    /// Whether a picture is drawn from within so many m of a point.
    pub fn is_viewed_from_near(&self, point: Vec3, distance: f32) -> bool {
        self.shared.gazes.iter().any(|gaze| (gaze.eye.position - point).norm_squared() < distance * distance)
    }

    /// Has an Animation Blending State Machine stand still, at no cost, for the engine's next step.
    pub fn hold_animation(&mut self, machine: Handle<Node>) {
        self.shared.held_machines.asked.push(machine);
    }
}
