//! A shot that slides along a surface, in that surface's frame, until it stops.

use super::{falling::within_energy, shot::Stepped, Airspace, Flight, Shot};
use crate::{
    collide::{Contact, Limits, Margins, Planes},
    math::{direction, Vec3, ZERO},
};
use fyrox::core::arrayvec::ArrayVec;

/// Faster than this away from a surface, in m/s, a shot has left it.
const PARTING_SPEED: f32 = 0.02;
/// Surfaces whose speeds differ by less than this, in m/s, move as one.
const SAME_SPEED: f32 = 1e-3;
/// Friction holds against a pull that is greater by no more than this, in m/s².
const SAME_PULL: f32 = 1e-5;
/// Faces whose normals have a dot product above this are parallel.
const PARALLEL: f32 = 0.99999;

/// The surface that bears a shot, over one step.
struct Floor {
    contact: Contact,
    /// Its velocity under the shot, at the start and at the end.
    velocity: Vec3,
    velocity_after: Vec3,
    /// How far it takes the shot.
    ride: Vec3,
}

/// What all the touched surfaces leave a shot free to do, in the floor's frame.
#[derive(Default)]
struct Constraints {
    planes: Planes,
    limits: Limits,
    /// Whether one of them advances on it.
    is_pushed: bool,
}

impl Shot {
    /// One step along what it touches. `None` if nothing holds it.
    pub(super) fn slide(
        &mut self,
        flight: &Flight,
        airspace: &Airspace,
        acceleration: Vec3,
        seconds: f32,
    ) -> Option<Stepped> {
        let start = self.position();
        let graze = Margins::new(&self.ball(flight), ZERO).graze;
        let touched = self.touched(flight, airspace, graze);
        let floor = self.floor_among(flight, airspace, &touched, acceleration, seconds)?;
        // On a turntable the floor itself is accelerating.
        let acceleration = acceleration - (floor.velocity_after - floor.velocity) / seconds;
        let constraints = match self.constraints(flight, airspace, &touched, &floor) {
            Ok(constraints) => constraints,
            Err(striker) => return Some(Stepped { seconds: 0.0, contact: Some(striker) }),
        };
        let before = constraints.allow(self.velocity() - floor.velocity);
        let (pull, pressing) = constraints.planes.resist(acceleration);
        let friction = flight.friction * pressing;
        let can_stop =
            before.norm() <= flight.stop_speed && pull.norm() <= friction + SAME_PULL && !constraints.is_pushed;
        if can_stop && (!airspace.is_moving() || self.meet(flight, airspace, floor.ride, seconds).is_none()) {
            self.settle_on(&floor);
            return Some(Stepped { seconds, contact: None });
        }
        if pressing == 0.0 && !can_stop {
            return None;
        }
        let sunk = touched.iter().find(|contact| contact.gap < -graze / 2.0);
        if let Some(sunk) = sunk {
            self.nudge(flight, airspace, sunk.normal * -sunk.gap);
        }
        let after = constraints.allow(flight.capped(slowed(before + pull * seconds, friction * seconds)));
        let motion = (before + after) * (seconds / 2.0) + floor.ride;
        let hit = self.meet(flight, airspace, motion, seconds);
        let share = hit.map_or(1.0, |hit| hit.share);
        self.shift(hit.map_or(motion, |hit| flight.in_plane(hit.offset)));
        let mut velocity = before.lerp(&after, share);
        if !constraints.is_pushed && (hit.is_some() || sunk.is_some()) {
            velocity = within_energy(velocity, before, acceleration, self.position() - start - floor.ride * share);
        }
        self.set_velocity(velocity + floor.velocity.lerp(&floor.velocity_after, share));
        Some(Stepped { seconds: seconds * share, contact: hit.map(|hit| hit.contact) })
    }

    /// The surfaces that it touches, without the edges of flat seams, which would turn it aside.
    fn touched(&self, flight: &Flight, airspace: &Airspace, graze: f32) -> ArrayVec<Contact, 8> {
        let mut touched = ArrayVec::<Contact, 8>::new();
        let hides = |face: &Contact, edge: &Contact| {
            face.normal.dot(&edge.normal) > 0.0
                && (edge.point - face.point).dot(&face.normal) < graze / 2.0
                && (face.is_on_face, -face.gap) >= (edge.is_on_face, -edge.gap)
                && (!edge.is_on_face || face.normal.dot(&edge.normal) > PARALLEL)
        };
        airspace.contacts(self.ball(flight), 3.0 * graze, |contact| {
            if !touched.iter().any(|known| hides(known, &contact)) {
                touched.retain(|known| !hides(&contact, known));
                let _ = touched.try_push(contact);
            }
        });
        touched
    }

    /// The one that `acceleration` presses it on most squarely.
    fn floor_among(
        &self,
        flight: &Flight,
        airspace: &Airspace,
        touched: &[Contact],
        acceleration: Vec3,
        seconds: f32,
    ) -> Option<Floor> {
        let lift = |contact: &Contact| contact.normal.dot(&acceleration);
        let contact = *touched.iter().min_by(|a, b| lift(a).total_cmp(&lift(b)))?;
        let start = self.position();
        let ride =
            if contact.can_move { flight.in_plane(airspace.carry(contact.collider, start, seconds)) } else { ZERO };
        Some(Floor {
            contact,
            velocity: flight.in_plane(airspace.velocity(&contact, start)),
            velocity_after: flight.in_plane(airspace.later(seconds).velocity(&contact, start + ride)),
            ride,
        })
    }

    /// The error is a surface that comes on so fast that it strikes the shot.
    fn constraints(
        &self,
        flight: &Flight,
        airspace: &Airspace,
        touched: &[Contact],
        floor: &Floor,
    ) -> Result<Constraints, Contact> {
        let velocity = self.velocity() - floor.velocity;
        let mut constraints = Constraints::default();
        for contact in touched {
            let normal = direction(flight.in_plane(contact.normal));
            let advance = (airspace.velocity(contact, self.position()) - floor.velocity).dot(&normal);
            if advance > SAME_SPEED && advance - velocity.dot(&normal) > flight.stop_speed + PARTING_SPEED {
                return Err(*contact);
            }
            constraints.limits.add(normal, advance);
            constraints.is_pushed |= advance > SAME_SPEED;
            if advance.abs() <= SAME_SPEED && velocity.dot(&contact.normal) < PARTING_SPEED {
                constraints.planes.add(normal);
            }
        }
        Ok(constraints)
    }

    fn settle_on(&mut self, floor: &Floor) {
        self.stop_on(floor.contact.collider);
        self.shift(floor.ride);
        self.set_velocity(floor.velocity_after);
    }
}

impl Constraints {
    /// The nearest velocity to `wish` that goes into no surface, and gives way to those that advance.
    fn allow(&self, wish: Vec3) -> Vec3 {
        let clipped = self.planes.clip(wish);
        self.is_pushed.then(|| self.limits.nearest(clipped)).flatten().unwrap_or(clipped)
    }
}

fn slowed(velocity: Vec3, by: f32) -> Vec3 {
    direction(velocity) * (velocity.norm() - by).max(0.0)
}
