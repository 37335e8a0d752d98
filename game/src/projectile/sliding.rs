//! A shot on a surface: sliding, coming to rest, and noticing that its support has gone.

use super::{
    flight::{Flight, World},
    shot::State,
    Shot,
};
use crate::{
    math::{direction, Vec3, ZERO},
    sweep::{Contact, Margins, Planes, Solids},
};
use fyrox::core::arrayvec::ArrayVec;

/// Faster than this away from a surface, in m/s, a shot has left it.
const PARTING_SPEED: f32 = 0.02;
/// How far its support may draw away, in m, before a stopped shot falls.
const SUPPORT_REACH: f32 = 0.005;

impl Shot {
    /// One step along what it touches: the time taken and what cut it short. `None` if nothing holds it.
    pub(super) fn slide(
        &mut self,
        flight: &Flight,
        world: &World,
        acceleration: Vec3,
        seconds: f32,
    ) -> Option<(f32, Option<Contact>)> {
        let graze = Margins::new(&self.ball(flight), ZERO).graze;
        let touched = self.touched(flight, world, graze);
        let main =
            *touched.iter().min_by(|a, b| a.normal.dot(&acceleration).total_cmp(&b.normal.dot(&acceleration)))?;
        let surface =
            if main.can_move { flight.in_plane(world.solids.velocity_at(main.collider, main.point)) } else { ZERO };
        let mut planes = Planes::default();
        for contact in touched.iter().filter(|contact| (self.velocity() - surface).dot(&contact.normal) < PARTING_SPEED)
        {
            planes.add(direction(flight.in_plane(contact.normal)));
        }
        let before = planes.clip(self.velocity() - surface);
        let (pull, pressing) = planes.resist(acceleration);
        let friction = flight.friction * pressing;
        if before.norm() <= flight.stop_speed && pull.norm() <= friction + 1e-5 {
            self.stop(main.collider);
            return Some((seconds, None));
        }
        if pressing == 0.0 {
            return None;
        }
        let start = self.position();
        let sunk = touched.iter().find(|contact| contact.gap < -graze / 2.0);
        if let Some(sunk) = sunk {
            self.nudge(flight, world, sunk.normal * -sunk.gap);
        }
        let free = before + pull * seconds;
        let after = planes.clip(flight.capped(direction(free) * (free.norm() - friction * seconds).max(0.0)));
        let motion = ((before + after) / 2.0 + surface) * seconds;
        let hit = self.sweep(flight, world, motion);
        let share = hit.map_or(1.0, |hit| hit.share);
        self.shift(motion * share);
        self.set_velocity(before.lerp(&after, share) + surface);
        if surface == ZERO && (hit.is_some() || sunk.is_some()) {
            self.arrive(self.velocity(), before, acceleration, self.position() - start);
        }
        Some((seconds * share, hit.map(|hit| hit.contact)))
    }

    /// Whether it has stopped, and what holds it cannot have changed.
    #[inline]
    pub(super) fn lies_undisturbed(&self, solids: &Solids) -> bool {
        self.is_stopped() && (self.support_seen == solids.fixed_version() || self.support.is_none())
    }

    /// Rides what it lies on, and falls if that has gone.
    pub(super) fn check_support(&mut self, flight: &Flight, world: &World) {
        if self.lies_undisturbed(world.solids) {
            return;
        }
        if let Some([now, before]) = world.solids.last_step(self.support) {
            self.shift(flight.in_plane(now.point(before.local_point(self.position())) - self.position()));
        }
        let mut support: Option<Contact> = None;
        world.solids.contacts(self.ball(flight), SUPPORT_REACH, world.filter, |contact| {
            support = support.or((contact.collider == self.support).then_some(contact));
        });
        match support {
            Some(support) if !support.can_move => self.support_seen = world.solids.fixed_version(),
            Some(_) => {}
            None => self.state = State::Flying,
        }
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
        world.solids.contacts(self.ball(flight), 3.0 * graze, world.filter, |contact| {
            if !touched.iter().any(|known| hides(known, &contact)) {
                touched.retain(|known| !hides(&contact, known));
                let _ = touched.try_push(contact);
            }
        });
        touched
    }
}
