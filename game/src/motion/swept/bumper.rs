use crate::{
    collide::Contact,
    engine::*,
    math::Vec3,
    motion::{Bump, Surroundings},
};

/// A contact that is broken for less than this, in seconds, has gone on.
const QUIET_SECONDS: f32 = 0.1;
/// The cosine of the turn in a normal from which it is another surface's.
const SAME_SURFACE: f32 = 0.7;

/// Tells of a contact when it begins, and not again while it lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Bumper {
    quiet_until: f64,
    normal: Vec3,
}

impl Bumper {
    pub fn touch(&mut self, contact: Contact, velocity: Vec3, around: &Surroundings, dt: f32) -> Option<Bump> {
        let is_new = around.time > self.quiet_until || self.normal.dot(&contact.normal) < SAME_SURFACE;
        self.quiet_until = around.time + f64::from(QUIET_SECONDS + dt);
        self.normal = contact.normal;
        is_new.then(|| {
            let closing = around.solids.velocity_at(contact.collider, contact.point) - velocity;
            Bump { contact, speed: closing.dot(&contact.normal) }
        })
    }
}
