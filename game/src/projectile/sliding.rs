//! A shot that slides along a surface, in that surface's frame, until it stops.

use super::{shot::within_energy, world::World, Flight, Shot};
use crate::{
    collide::{Contact, Limits, Margins, Planes},
    math::{direction, Vec3, ZERO},
};
use fyrox::core::arrayvec::ArrayVec;

/// Faster than this away from a surface, in m/s, a shot has left it.
const PARTING_SPEED: f32 = 0.02;
/// Surfaces whose speeds differ by less than this, in m/s, move as one.
const SAME_SPEED: f32 = 1e-3;

impl Shot {
    /// One step along what it touches: the time taken and what cut it short. `None` if nothing holds it.
    pub(super) fn slide(
        &mut self,
        flight: &Flight,
        world: &World,
        acceleration: Vec3,
        seconds: f32,
    ) -> Option<(f32, Option<Contact>)> {
        let (start, graze) = (self.position(), Margins::new(&self.ball(flight), ZERO).graze);
        let touched = self.touched(flight, world, graze);
        let main =
            *touched.iter().min_by(|a, b| a.normal.dot(&acceleration).total_cmp(&b.normal.dot(&acceleration)))?;
        let surface = flight.in_plane(world.velocity(&main, start));
        let ride = if main.can_move { flight.in_plane(world.carry(main.collider, start, seconds)) } else { ZERO };
        // On a turntable the floor itself is accelerating.
        let surface_after = flight.in_plane(world.later(seconds).velocity(&main, start + ride));
        let acceleration = acceleration - (surface_after - surface) / seconds;

        let (mut planes, mut limits, mut is_pushed) = (Planes::default(), Limits::default(), false);
        for contact in &touched {
            let normal = direction(flight.in_plane(contact.normal));
            let advance = (world.velocity(contact, start) - surface).dot(&normal);
            if advance > SAME_SPEED
                && advance - (self.velocity() - surface).dot(&normal) > flight.stop_speed + PARTING_SPEED
            {
                return Some((0.0, Some(*contact)));
            }
            limits.add(normal, advance);
            is_pushed |= advance > SAME_SPEED;
            if advance.abs() <= SAME_SPEED && (self.velocity() - surface).dot(&contact.normal) < PARTING_SPEED {
                planes.add(normal);
            }
        }
        let yielding = |velocity: Vec3| is_pushed.then(|| limits.nearest(velocity)).flatten().unwrap_or(velocity);
        let before = yielding(planes.clip(self.velocity() - surface));
        let (pull, pressing) = planes.resist(acceleration);
        let friction = flight.friction * pressing;
        let can_stop = before.norm() <= flight.stop_speed && pull.norm() <= friction + 1e-5 && !is_pushed;
        if can_stop && (!world.is_moving() || self.meet(flight, world, ride, seconds).is_none()) {
            self.stop(main.collider);
            self.shift(ride);
            self.set_velocity(surface_after);
            return Some((seconds, None));
        }
        if pressing == 0.0 && !can_stop {
            return None;
        }
        let sunk = touched.iter().find(|contact| contact.gap < -graze / 2.0);
        if let Some(sunk) = sunk {
            self.nudge(flight, world, sunk.normal * -sunk.gap);
        }
        let free = before + pull * seconds;
        let after = yielding(planes.clip(flight.capped(direction(free) * (free.norm() - friction * seconds).max(0.0))));
        let motion = (before + after) * (seconds / 2.0) + ride;
        let hit = self.meet(flight, world, motion, seconds);
        let share = hit.map_or(1.0, |hit| hit.share);
        self.shift(hit.map_or(motion, |hit| flight.in_plane(hit.offset)));
        let mut velocity = before.lerp(&after, share);
        if !is_pushed && (hit.is_some() || sunk.is_some()) {
            velocity = within_energy(velocity, before, acceleration, self.position() - start - ride * share);
        }
        self.set_velocity(velocity + surface.lerp(&surface_after, share));
        Some((seconds * share, hit.map(|hit| hit.contact)))
    }

    /// The surfaces that it touches, without the edges of flat seams, which would turn it aside.
    fn touched(&self, flight: &Flight, world: &World, graze: f32) -> ArrayVec<Contact, 8> {
        let mut touched = ArrayVec::<Contact, 8>::new();
        let hides = |face: &Contact, edge: &Contact| {
            face.normal.dot(&edge.normal) > 0.0
                && (edge.point - face.point).dot(&face.normal) < graze / 2.0
                && (face.is_on_face, -face.gap) >= (edge.is_on_face, -edge.gap)
                && (!edge.is_on_face || face.normal.dot(&edge.normal) > 0.99999)
        };
        world.contacts(self.ball(flight), 3.0 * graze, |contact| {
            if !touched.iter().any(|known| hides(known, &contact)) {
                touched.retain(|known| !hides(&contact, known));
                let _ = touched.try_push(contact);
            }
        });
        touched
    }
}
