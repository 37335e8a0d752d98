//! A shot that has stopped: riding what it lies on, and setting off again when that goes or something comes.

use super::{shot::Mode, Airspace, Flight, Shot};
use crate::{
    collide::{Contact, During},
    math::{direction, Vec3, ZERO},
};

/// How far its support may draw away, in m, before a stopped shot falls.
const SUPPORT_REACH: f32 = 0.005;
/// It slides again once it would have slipped at so many times its `stop_speed`.
const SLIP_TO_WAKE: f32 = 2.0;

impl Shot {
    /// Whether it has stopped, and nothing can have changed that, so that it need not be flown.
    #[inline]
    pub fn lies_undisturbed(&self, flight: &Flight, airspace: &Airspace) -> bool {
        let may_be_struck = flight.should_bounce && airspace.is_moving();
        self.is_stopped() && (self.support.is_none() || (self.has_same_support(airspace) && !may_be_struck))
    }

    /// Lies still, or rides, for `seconds`. If it cannot, it is set moving and this returns false.
    pub(super) fn rest(&mut self, flight: &Flight, airspace: &Airspace, seconds: f32) -> bool {
        if self.lies_undisturbed(flight, airspace) {
            return true;
        }
        if self.has_same_support(airspace) {
            if airspace.meet_moving(self.ball(flight), ZERO, seconds).is_some() {
                self.mode = Mode::Sliding;
            }
        } else if let Some(support) = self.find_support(flight, airspace) {
            self.ride(flight, airspace, support, seconds);
        } else {
            self.mode = Mode::Flying;
        }
        self.is_stopped()
    }

    fn has_same_support(&self, airspace: &Airspace) -> bool {
        self.support_seen == airspace.solids.fixed_version()
    }

    fn find_support(&mut self, flight: &Flight, airspace: &Airspace) -> Option<Contact> {
        let is_teleported = airspace.solids.span(self.support, During::LastStep).is_none();
        if let Some(jump) = airspace.solids.last_step(self.support).filter(|_| is_teleported) {
            self.shift(flight.in_plane(jump.carry(self.position())));
        }
        let mut support: Option<Contact> = None;
        airspace.contacts(self.ball(flight), SUPPORT_REACH, |contact| {
            if contact.collider == self.support && support.is_none_or(|nearest| contact.gap < nearest.gap) {
                support = Some(contact);
            }
        });
        if support.is_some_and(|support| !support.can_move) {
            self.support_seen = airspace.solids.fixed_version();
        }
        support
    }

    /// One that is stuck in goes wherever its support does. One that only lies there has friction to hold it.
    fn ride(&mut self, flight: &Flight, airspace: &Airspace, support: Contact, seconds: f32) {
        let ride = flight.in_plane(airspace.carry(self.support, self.position(), seconds));
        let surface = flight.in_plane(airspace.later(seconds).velocity(&support, self.position() + ride));
        let mut slip = ZERO;
        if flight.should_bounce && support.can_move {
            let gravity = airspace.gravity_at(self.position());
            slip = unheld(flight, gravity, self.velocity() - surface, support.normal, seconds);
        }
        let is_struck =
            || flight.should_bounce && airspace.is_moving() && self.meet(flight, airspace, ride, seconds).is_some();
        if slip.norm() > flight.stop_speed * SLIP_TO_WAKE || is_struck() {
            self.mode = Mode::Sliding;
        } else {
            self.shift(ride);
            self.set_velocity(surface + slip);
        }
    }
}

/// What the support cannot take away of a `relative` velocity in so many seconds.
fn unheld(flight: &Flight, gravity: Vec3, relative: Vec3, normal: Vec3, seconds: f32) -> Vec3 {
    // It stopped here, so it is held against gravity, in a crease by more than this one face.
    let weight = (gravity * flight.gravity_scale * seconds).norm();
    let lift = relative.dot(&normal);
    let across = relative - normal * lift;
    let pressing = weight - lift;
    let grip = flight.friction * pressing.max(0.0);
    direction(across) * (across.norm() - grip).max(0.0) + normal * (-pressing).max(0.0)
}
