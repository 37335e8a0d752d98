//! What a shot does at a surface: it bounces, starts to slide, or sticks.

use super::{shot::Mode, Airspace, Flight, Shot, ShotEvent, Strike};
use crate::{
    collide::{Contact, Nature},
    math::{direction, Vec3},
    motion::{escape, Up},
};

/// A shot deeper in than this at launch, in m, started inside something.
pub(super) const INSIDE: f32 = 0.002;
/// Stands in for no speed along a surface, in m/s, so that nothing is divided by zero.
const LEAST_SPEED: f32 = 1e-9;

impl Shot {
    /// `None` if it is only being nudged along by something that moves, which is no hit.
    pub(super) fn strike(&mut self, flight: &Flight, airspace: &Airspace, contact: Contact) -> Option<Strike> {
        let arriving = self.velocity();
        let surface = flight.in_plane(airspace.velocity(&contact, contact.point));
        let normal = direction(flight.in_plane(contact.normal));
        let closing = (surface - arriving).dot(&normal).max(0.0);
        let is_nudged = self.is_sliding() && contact.nature != Nature::Fixed && closing <= flight.stop_speed;
        if flight.should_bounce {
            self.bounce(flight, surface, normal, closing);
        } else {
            self.stop_on(contact.collider);
            self.set_velocity(surface);
        }
        let bounced = flight.should_bounce;
        (!is_nudged).then_some(Strike {
            contact,
            position: self.position(),
            arriving,
            leaving: self.velocity(),
            bounced,
        })
    }

    /// One that starts inside something gets out if it bounces and there is room. Otherwise it has struck that.
    pub(super) fn leave_launch_point(
        &mut self,
        flight: &Flight,
        airspace: &Airspace,
        on_event: &mut impl FnMut(ShotEvent),
    ) {
        self.mode = Mode::Flying;
        let ball = self.ball(flight);
        let Some(contact) = airspace.solids.overlap(ball, INSIDE, airspace.filter).filter(|_| flight.sweep) else {
            return;
        };
        let up = Up::along(-airspace.gravity).unwrap_or_default();
        let way_out =
            flight.should_bounce.then(|| escape(airspace.solids, ball, INSIDE, airspace.filter, up)).flatten();
        if let Some(way_out) = way_out {
            return self.shift(flight.in_plane(way_out));
        }
        if let Some(strike) = self.strike(&Flight { should_bounce: false, ..*flight }, airspace, contact) {
            on_event(ShotEvent::Struck(strike));
        }
        on_event(ShotEvent::Stopped(self.position()));
    }

    /// Off a surface with the velocity `surface`, which it is `closing` on at so many m/s.
    fn bounce(&mut self, flight: &Flight, surface: Vec3, normal: Vec3, closing: f32) {
        let across = self.velocity() - surface + normal * closing;
        let rebound = closing * flight.bounciness;
        let leaving = if rebound < flight.min_bounce_speed || rebound == 0.0 {
            self.mode = Mode::Sliding;
            across
        } else {
            self.mode = Mode::Flying;
            let steepness =
                if flight.angle_affects_friction { (closing / across.norm().max(LEAST_SPEED)).min(1.0) } else { 1.0 };
            across * (1.0 - flight.friction * steepness) + normal * rebound
        };
        self.set_velocity(flight.capped(surface + leaving));
    }
}
