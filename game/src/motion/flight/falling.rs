//! A step through the air, along a parabola.

use super::{
    shot::{Mode, Stepped},
    striking::INSIDE,
    Airspace, Flight, Shot,
};
use crate::{
    collide::{Contact, Meeting},
    math::Vec3,
};

/// The chord and the parabola may meet a still surface this far apart, in m, without a second sweep.
const SAME_PLACE: f32 = 1e-4;
/// Stands in for no pull towards a surface, in m/s², so that nothing is divided by zero.
const LEAST_PULL: f32 = 1e-9;

impl Shot {
    #[inline]
    pub(super) fn fall(&mut self, flight: &Flight, airspace: &Airspace, acceleration: Vec3, seconds: f32) -> Stepped {
        self.mode = Mode::Flying;
        let ball = self.ball(flight);
        let velocity = self.velocity();
        let mut change = acceleration * seconds;
        if flight.max_speed > 0.0 && (velocity + change).norm() > flight.max_speed {
            change = flight.capped(velocity + change) - velocity;
        }
        let chord = (velocity + change / 2.0) * seconds;
        let hit = if !flight.sweep {
            None
        } else if self.corridor.covers(airspace.solids, ball, chord, velocity, acceleration) {
            airspace.meet_moving(ball, chord, seconds)
        } else {
            airspace.meet(ball, chord, seconds)
        };
        let Some(hit) = hit else {
            self.shift(chord);
            self.velocity += change.map(f64::from);
            return Stepped { seconds, contact: None };
        };
        self.corridor.close();
        self.land(flight, airspace, hit, change / seconds, seconds)
    }

    /// The sweep has found the surface. The parabola, in that surface's frame, gives the moment and the place along it.
    fn land(
        &mut self,
        flight: &Flight,
        airspace: &Airspace,
        hit: Meeting,
        acceleration: Vec3,
        seconds: f32,
    ) -> Stepped {
        let Contact { normal, gap, .. } = hit.contact;
        let start = self.position();
        let chord_time = seconds * hit.share;
        let airspace = airspace.later(chord_time);
        let surface = flight.in_plane(airspace.velocity(&hit.contact, hit.contact.point));
        let velocity = self.velocity() - surface;
        let by_chord = (velocity + acceleration * (seconds / 2.0)) * chord_time;
        let arc_time = seconds_to_plane(velocity, acceleration, by_chord, normal).clamp(0.0, seconds);
        let by_arc = (velocity + acceleration * (arc_time / 2.0)) * arc_time;
        self.shift(flight.in_plane(hit.offset));

        let apart = by_arc - by_chord;
        let ride = airspace.carry(hit.contact.collider, self.position(), arc_time - chord_time);
        let along = flight.in_plane(apart - normal * apart.dot(&normal) + ride);
        let landed = self.skim(flight, &airspace, hit.contact, along, [chord_time, arc_time]);
        if gap < 0.0 && gap > -INSIDE {
            self.nudge(flight, &airspace.later(landed.seconds - chord_time), normal * -gap);
        }
        let offset = self.position() - start - surface * landed.seconds;
        let arriving = within_energy(velocity + acceleration * landed.seconds, velocity, acceleration, offset);
        self.set_velocity(surface + arriving);
        landed
    }

    /// Moves `along` a surface between two moments of the step, unless another is in the way.
    fn skim(
        &mut self,
        flight: &Flight,
        airspace: &Airspace,
        on: Contact,
        along: Vec3,
        [from, to]: [f32; 2],
    ) -> Stepped {
        if along.amax() <= SAME_PLACE && !airspace.is_moving() {
            return Stepped { seconds: to, contact: Some(on) };
        }
        let Some(other) = self.meet(flight, airspace, along, to - from) else {
            self.shift(along);
            return Stepped { seconds: to, contact: Some(Contact { point: on.point + along, ..on }) };
        };
        self.shift(flight.in_plane(other.offset));
        let contact = if other.share > 0.0 { other.contact } else { on };
        Stepped { seconds: from + (to - from) * other.share, contact: Some(contact) }
    }
}

/// When a parabola from the origin comes down on the plane through `point`.
fn seconds_to_plane(velocity: Vec3, acceleration: Vec3, point: Vec3, normal: Vec3) -> f32 {
    let rising = velocity.dot(&normal);
    let pull = acceleration.dot(&normal);
    let height = point.dot(&normal);
    let closing = (rising * rising + 2.0 * pull * height).max(0.0).sqrt();
    // Of the two forms of the root, each is taken where it does not cancel.
    if rising < 0.0 {
        2.0 * height / (rising - closing)
    } else {
        -(rising + closing) / pull.min(-LEAST_PULL)
    }
}

/// `velocity`, with no more energy than a move of `offset` can have added to what it had `before`.
pub(super) fn within_energy(velocity: Vec3, before: Vec3, acceleration: Vec3, offset: Vec3) -> Vec3 {
    velocity.cap_magnitude((before.norm_squared() + 2.0 * acceleration.dot(&offset)).max(0.0).sqrt())
}
