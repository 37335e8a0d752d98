//! A shot's tick, cut into steps.

use super::{
    settings::SHORTEST_STEP,
    shot::{Mode, Stepped},
    Airspace, Flight, Shot, ShotEvent,
};
use crate::{
    collide::{to_parry, Meeting, Nature},
    engine::*,
    math::{is_finite, Vec3, ZERO},
    motion::slide,
};
use parry3d::bounding_volume::Aabb;

/// Less of a tick than this, in seconds, is rounding.
const NO_TIME: f32 = 1e-7;

impl Shot {
    /// Flies for `dt` seconds, and calls `on_event` with what happens. It changes nothing but itself.
    ///
    /// `push` gives any further acceleration, in m/s², for a step of so many seconds.
    /// Settings that come from a file or a network go through [`Flight::sane`] first.
    pub fn fly(
        &mut self,
        flight: &Flight,
        airspace: &Airspace,
        dt: f32,
        push: impl Fn(&Self, f32) -> Vec3,
        mut on_event: impl FnMut(ShotEvent),
    ) {
        self.forget_parted_crusher(flight, airspace);
        let mut airspace = *airspace;
        airspace.crusher = self.crusher;
        if self.mode == Mode::Launched {
            self.leave_launch_point(flight, &airspace, &mut on_event);
        } else if self.is_stopped() && self.rest(flight, &airspace, dt) {
            return;
        }
        let mut left = dt;
        let mut steps = flight.max_iterations;
        let mut spare_steps = flight.bounce_iterations;
        while left > NO_TIME && steps > 0 && !self.is_stopped() {
            steps -= 1;
            let seconds = if steps == 0 { left } else { step_length(flight, left) };
            let Stepped { seconds, contact } = self.step(flight, &airspace, push(self, seconds), seconds);
            left -= seconds;
            airspace.pass(seconds);
            if let Some(contact) = contact {
                if let Some(strike) = self.strike(flight, &airspace, contact) {
                    on_event(ShotEvent::Struck(strike));
                }
                if spare_steps > 0 {
                    spare_steps -= 1;
                    steps += 1;
                }
            }
            if self.is_stopped() {
                on_event(ShotEvent::Stopped(self.position()));
            }
        }
        if left > NO_TIME && airspace.is_moving() {
            self.wait(flight, &airspace, left);
        }
    }

    /// What it meets first, as it goes along `motion` in so many seconds.
    pub(super) fn meet(&self, flight: &Flight, airspace: &Airspace, motion: Vec3, seconds: f32) -> Option<Meeting> {
        flight.sweep.then(|| airspace.meet(self.ball(flight), motion, seconds)).flatten()
    }

    /// Moves as far along `offset` as is free, in no time.
    pub(super) fn nudge(&mut self, flight: &Flight, airspace: &Airspace, offset: Vec3) {
        let offset = flight.in_plane(offset);
        self.shift(self.meet(flight, airspace, offset, 0.0).map_or(offset, |hit| hit.offset));
    }

    #[inline]
    fn step(&mut self, flight: &Flight, airspace: &Airspace, push: Vec3, seconds: f32) -> Stepped {
        let acceleration = flight.acceleration(airspace, self.position(), self.velocity(), push, seconds);
        let acceleration = if is_finite(acceleration) { acceleration } else { ZERO };
        let slid = self.is_sliding().then(|| self.slide(flight, airspace, acceleration, seconds)).flatten();
        slid.unwrap_or_else(|| self.fall(flight, airspace, acceleration, seconds))
    }

    #[inline]
    fn forget_parted_crusher(&mut self, flight: &Flight, airspace: &Airspace) {
        if self.crusher.is_none() {
            return;
        }
        // Inside a shell of triangles nothing is touched, so it counts as far as the collider's box.
        let place = Aabb::from_half_extents(to_parry(self.position()), to_parry(Vec3::repeat(flight.radius)));
        if !airspace.solids.solid(self.crusher).is_some_and(|solid| solid.reaches(&place)) {
            self.crusher = Handle::NONE;
        }
    }

    /// Spends the rest of a tick in which it has stopped or run out of steps. What moves still takes it along.
    fn wait(&mut self, flight: &Flight, airspace: &Airspace, seconds: f32) {
        if self.is_stopped() {
            return self.shift(flight.in_plane(airspace.carry(self.support, self.position(), seconds)));
        }
        let Some(hit) = self.meet(flight, airspace, ZERO, seconds) else { return };
        let airspace = airspace.later(seconds * hit.share);
        let left = seconds * (1.0 - hit.share);
        let pushed = hit.offset + airspace.carry(hit.contact.collider, self.position() + hit.offset, left);
        let offset = slide(airspace.solids, self.ball(flight), pushed, airspace.filter.only(Nature::Fixed)).offset;
        self.shift(flight.in_plane(offset));
        let has_no_room = (pushed - offset).dot(&hit.contact.normal) > pushed.norm() / 2.0;
        if has_no_room {
            self.crusher = hit.contact.collider;
            self.set_velocity(ZERO);
        }
    }
}

/// The next step of the seconds that are `left`. The last two are even, so that neither is a sliver.
#[inline]
fn step_length(flight: &Flight, left: f32) -> f32 {
    let longest = flight.max_step.max(SHORTEST_STEP);
    if left <= longest {
        left
    } else {
        longest.min(left / 2.0)
    }
}
