//! Its weight on a dynamic body that it stands on.
//!
//! The whole weight would shoot a light, free body away. So the load is what makes the two sink alike, found from how
//! the body answered the last one. That is exact in one tick for a free body, and rises to the whole weight on one that
//! is held up.

use super::{footing::Load, GroundMovement, GroundState};
use crate::motion::{Push, Surroundings};

/// The load stays under so many times its weight, however its platform jolts.
const MOST_WEIGHTS: f32 = 3.0;

impl GroundMovement {
    /// `rising` is the vertical speed that it had of its own before this tick's move.
    #[inline]
    pub(super) fn bear_down(
        &self,
        state: &mut GroundState,
        rising: f32,
        around: &Surroundings,
        dt: f32,
    ) -> Option<Push> {
        let before = std::mem::take(&mut state.load);
        let support = state.support().filter(|support| support.can_move)?;
        let body = around.motion_of(support.body)?;
        let down = -state.up().vector();
        let gravity = self.gravity(state, around).dot(&down).max(0.0);
        let reduced = body.reduced_mass(support.point, down, *self.mass);
        let mut sinking = body.velocity_at(support.point).dot(&down);
        let mut landing = 0.0;
        let mut newtons = 0.0;
        if before.body == support.body {
            let own_acceleration = gravity - before.newtons / *self.mass;
            let body_acceleration = (sinking - before.sinking) / dt;
            newtons = before.newtons + reduced * (own_acceleration - body_acceleration);
            newtons = newtons.clamp(0.0, MOST_WEIGHTS * *self.mass * gravity);
        } else if rising < 0.0 {
            landing = reduced * (-rising - sinking).max(0.0);
            sinking += landing * (1.0 / reduced - 1.0 / *self.mass);
        }
        state.load = Load { body: support.body, newtons, sinking };
        Some(Push::Force { body: support.body, force: down * (newtons + landing / dt), point: support.point })
    }
}
