//! What it does to a dynamic body in its way.

use super::{GroundMovement, GroundState};
use crate::{
    collide::Contact,
    math::{direction, Vec3},
    motion::{Push, Surroundings},
};

impl GroundMovement {
    /// It leans on the body with up to `push_force` to keep its `own` velocity. What it was `flung` with they share.
    pub(super) fn push_body(
        &self,
        state: &mut GroundState,
        contact: &Contact,
        [own, flung]: [Vec3; 2],
        around: &Surroundings,
        dt: f32,
    ) -> Option<Push> {
        let body = around.motion_of(contact.body)?;
        let up = state.up();
        let away = -direction(up.horizontal(contact.normal));
        let lag = (own - body.velocity).dot(&away).max(0.0);
        let mut impulse = (body.mass.kilograms * lag).min(*self.push_force * dt);
        let is_underfoot = state.support().is_some_and(|ground| ground.body == contact.body);
        if flung.dot(&away) > 0.0 && !is_underfoot {
            let closing = (flung - body.velocity).dot(&away).max(0.0);
            let blow = closing * body.reduced_mass(body.centre(), away, *self.mass);
            state.set_slip(flung - away * (blow / *self.mass));
            impulse += blow;
        }
        Some(Push::Impulse { body: contact.body, impulse: away * impulse })
    }
}
