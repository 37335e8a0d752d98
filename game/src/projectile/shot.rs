//! One shot's flight from tick to tick.

use super::{corridor::Corridor, world::World, Flight};
use crate::{
    collide::{to_parry, Capsule, Contact, Meeting, Nature},
    engine::*,
    math::{direction, is_finite, Vec3, ZERO},
    motion::{escape, slide, Up},
};
use fyrox::core::algebra::Vector3;
use parry3d::bounding_volume::Aabb;

/// A shot deeper in than this at launch, in m, started inside something.
const INSIDE: f32 = 0.002;

/// Where a shot is and how it is moving.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Shot {
    // Thousands of small steps added to an `f32` drift by a centimetre.
    position: Vector3<f64>,
    velocity: Vector3<f64>,
    pub(super) state: State,
    /// What it lies on or is stuck in.
    pub(super) support: Handle<Node>,
    /// The solids' version at which that was last seen to be there.
    pub(super) support_seen: u32,
    /// What has closed on it and left it no room, for as long as they overlap.
    crusher: Handle<Node>,
    #[visit(skip)]
    corridor: Corridor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) enum State {
    #[default]
    Launched,
    Flying,
    Sliding,
    Stopped,
}

/// What can happen to a shot in a tick.
#[derive(Clone, Copy, Debug)]
pub(super) enum News {
    Struck(Strike),
    Stopped(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    pub contact: Contact,
    /// Of the shot's centre.
    pub position: Vec3,
    pub arriving: Vec3,
    pub leaving: Vec3,
    pub bounced: bool,
}

impl Shot {
    pub(super) fn launched(flight: &Flight, position: Vec3, velocity: Vec3) -> Self {
        let mut shot = Self { position: position.cast(), ..Self::default() };
        shot.set_velocity(flight.capped(flight.in_plane(velocity)));
        shot
    }

    /// Its centre.
    pub fn position(&self) -> Vec3 {
        self.position.map(|part| part as f32)
    }

    /// In m/s. Once it has stopped, that of what it lies on.
    pub fn velocity(&self) -> Vec3 {
        self.velocity.map(|part| part as f32)
    }

    /// Whether it is sliding along a surface.
    pub fn is_sliding(&self) -> bool {
        self.state == State::Sliding
    }

    /// Whether it has come to rest.
    pub fn is_stopped(&self) -> bool {
        self.state == State::Stopped
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = if is_finite(velocity) { velocity.cast() } else { Vector3::zeros() };
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.position += offset.map(f64::from);
    }

    pub(super) fn stop(&mut self, support: Handle<Node>) {
        (self.state, self.velocity, self.support, self.support_seen) =
            (State::Stopped, Vector3::zeros(), support, u32::MAX);
    }

    /// Flies for `dt`. `push` gives any further acceleration for a step of so many seconds.
    pub(super) fn fly(
        &mut self,
        flight: &Flight,
        world: &World,
        dt: f32,
        push: impl Fn(&Self, f32) -> Vec3,
        mut tell: impl FnMut(News),
    ) {
        let mut world = *world;
        world.crusher = self.crusher_in(flight, &world);
        if self.state == State::Launched {
            self.leave_launch_point(flight, &world, &mut tell);
        } else if self.is_stopped() && self.rest(flight, &world, dt) {
            return;
        }
        let (mut left, mut steps, mut spare_steps) = (dt, flight.max_iterations, flight.bounce_iterations);
        while left > 1e-7 && steps > 0 && !self.is_stopped() {
            steps -= 1;
            let seconds = if steps == 0 || left <= flight.max_step { left } else { flight.max_step.min(left / 2.0) };
            let acceleration =
                flight.acceleration(&world, self.position(), self.velocity(), push(self, seconds), seconds);
            let sliding = self.is_sliding().then(|| self.slide(flight, &world, acceleration, seconds)).flatten();
            let (used, contact) = sliding.unwrap_or_else(|| self.step(flight, &world, acceleration, seconds));
            left -= used;
            world = world.later(used);
            if let Some(contact) = contact {
                self.strike(flight, &world, contact).into_iter().for_each(|strike| tell(News::Struck(strike)));
                if spare_steps > 0 {
                    (steps, spare_steps) = (steps + 1, spare_steps - 1);
                }
            }
            if self.is_stopped() {
                tell(News::Stopped(self.position()));
            }
        }
        if left > 1e-7 && world.is_moving() {
            self.wait(flight, &world, left);
        }
    }

    pub(super) fn ball(&self, flight: &Flight) -> Capsule {
        Capsule::ball(self.position(), flight.radius)
    }

    pub(super) fn meet(&self, flight: &Flight, world: &World, motion: Vec3, seconds: f32) -> Option<Meeting> {
        flight.sweep.then(|| world.meet(self.ball(flight), motion, seconds)).flatten()
    }

    fn crusher_in(&mut self, flight: &Flight, world: &World) -> Handle<Node> {
        if self.crusher.is_some() {
            // Inside a shell of triangles nothing is touched, so it counts as far as the collider's box.
            let place = Aabb::from_half_extents(to_parry(self.position()), to_parry(Vec3::repeat(flight.radius)));
            let is_around = world.solids.solid(self.crusher).is_some_and(|solid| solid.reaches(&place));
            self.crusher = if is_around { self.crusher } else { Handle::NONE };
        }
        self.crusher
    }

    /// Spends the rest of a tick in which it has stopped or run out of steps. What moves still takes it along.
    fn wait(&mut self, flight: &Flight, world: &World, seconds: f32) {
        if self.is_stopped() {
            return self.shift(flight.in_plane(world.carry(self.support, self.position(), seconds)));
        }
        let Some(hit) = self.meet(flight, world, ZERO, seconds) else { return };
        let (world, left) = (world.later(seconds * hit.share), seconds * (1.0 - hit.share));
        let pushed = hit.offset + world.carry(hit.contact.collider, self.position() + hit.offset, left);
        let offset = slide(world.solids, self.ball(flight), pushed, world.filter.only(Nature::Fixed)).offset;
        self.shift(flight.in_plane(offset));
        if (pushed - offset).dot(&hit.contact.normal) > pushed.norm() / 2.0 {
            self.crusher = hit.contact.collider;
            self.set_velocity(ZERO);
        }
    }

    /// One step in the air. Returns the time that it took, and what cut it short.
    fn step(&mut self, flight: &Flight, world: &World, acceleration: Vec3, seconds: f32) -> (f32, Option<Contact>) {
        self.state = State::Flying;
        let (ball, velocity) = (self.ball(flight), self.velocity());
        let mut change = acceleration * seconds;
        if flight.max_speed > 0.0 && (velocity + change).norm() > flight.max_speed {
            change = flight.capped(velocity + change) - velocity;
        }
        let chord = (velocity + change / 2.0) * seconds;
        let hit = match flight.sweep {
            false => None,
            true if self.corridor.covers(world.solids, ball, chord, velocity, acceleration) => {
                world.meet_moving(ball, chord, seconds)
            }
            true => world.meet(ball, chord, seconds),
        };
        let Some(hit) = hit else {
            self.shift(chord);
            self.velocity += change.map(f64::from);
            return (seconds, None);
        };
        self.corridor.close();
        let (moment, contact) = self.reach(flight, world, hit, change / seconds, seconds);
        (moment, Some(contact))
    }

    /// The sweep has found the surface. The parabola, in that surface's frame, gives the moment and the place along it.
    fn reach(
        &mut self,
        flight: &Flight,
        world: &World,
        hit: Meeting,
        acceleration: Vec3,
        seconds: f32,
    ) -> (f32, Contact) {
        let (start, normal, swept_time) = (self.position(), hit.contact.normal, seconds * hit.share);
        let world = world.later(swept_time);
        let surface = flight.in_plane(world.velocity(&hit.contact, hit.contact.point));
        let velocity = self.velocity() - surface;
        let swept = (velocity + acceleration * (seconds / 2.0)) * swept_time;
        let (toward, pull, depth) = (velocity.dot(&normal), acceleration.dot(&normal), swept.dot(&normal));
        let closing = (toward * toward + 2.0 * pull * depth).max(0.0).sqrt();
        let root = if toward < 0.0 { 2.0 * depth / (toward - closing) } else { -(toward + closing) / pull.min(-1e-9) };
        let root = root.clamp(0.0, seconds);
        self.shift(flight.in_plane(hit.offset));

        let along = (velocity + acceleration * (root / 2.0)) * root - swept;
        let ride = world.carry(hit.contact.collider, self.position(), root - swept_time);
        let along = flight.in_plane(along - normal * along.dot(&normal) + ride);
        let is_worth_it = along.amax() > 1e-4 || world.is_moving();
        let (moment, contact) = match is_worth_it.then(|| self.meet(flight, &world, along, root - swept_time)) {
            Some(Some(other)) => {
                self.shift(flight.in_plane(other.offset));
                let contact = if other.share > 0.0 { other.contact } else { hit.contact };
                (swept_time + (root - swept_time) * other.share, contact)
            }
            Some(None) => {
                self.shift(along);
                (root, Contact { point: hit.contact.point + along, ..hit.contact })
            }
            None => (root, hit.contact),
        };
        if hit.contact.gap < 0.0 && hit.contact.gap > -INSIDE {
            self.nudge(flight, &world.later(moment - swept_time), normal * -hit.contact.gap);
        }
        let offset = self.position() - start - surface * moment;
        self.set_velocity(surface + within_energy(velocity + acceleration * moment, velocity, acceleration, offset));
        (moment, contact)
    }

    /// Moves as far along `offset` as is free, in no time.
    pub(super) fn nudge(&mut self, flight: &Flight, world: &World, offset: Vec3) {
        let offset = flight.in_plane(offset);
        self.shift(self.meet(flight, world, offset, 0.0).map_or(offset, |hit| hit.offset));
    }

    /// `None` if it is only being nudged along by something that moves, which is no hit.
    fn strike(&mut self, flight: &Flight, world: &World, contact: Contact) -> Option<Strike> {
        let (arriving, surface) = (self.velocity(), flight.in_plane(world.velocity(&contact, contact.point)));
        let normal = direction(flight.in_plane(contact.normal));
        let closing = (surface - arriving).dot(&normal).max(0.0);
        let is_nudged = self.is_sliding() && contact.nature != Nature::Fixed && closing <= flight.stop_speed;
        if flight.should_bounce {
            let across = arriving - surface + normal * closing;
            let rebound = closing * flight.bounciness;
            let leaving = if rebound < flight.min_bounce_speed || rebound == 0.0 {
                self.state = State::Sliding;
                across
            } else {
                self.state = State::Flying;
                let steepness =
                    if flight.angle_affects_friction { (closing / across.norm().max(1e-9)).min(1.0) } else { 1.0 };
                across * (1.0 - flight.friction * steepness) + normal * rebound
            };
            self.set_velocity(flight.capped(surface + leaving));
        } else {
            self.stop(contact.collider);
            self.set_velocity(surface);
        }
        let (position, leaving) = (self.position(), self.velocity());
        (!is_nudged).then_some(Strike { contact, position, arriving, leaving, bounced: flight.should_bounce })
    }

    fn leave_launch_point(&mut self, flight: &Flight, world: &World, tell: &mut impl FnMut(News)) {
        self.state = State::Flying;
        let inside = world.solids.overlap(self.ball(flight), INSIDE, world.filter).filter(|_| flight.sweep);
        let Some(contact) = inside else { return };
        match flight
            .should_bounce
            .then(|| escape(world.solids, self.ball(flight), INSIDE, world.filter, Up::Y))
            .flatten()
        {
            Some(way_out) => self.shift(flight.in_plane(way_out)),
            None => {
                let strike = self.strike(&Flight { should_bounce: false, ..*flight }, world, contact);
                strike.into_iter().for_each(|strike| tell(News::Struck(strike)));
                tell(News::Stopped(self.position()));
            }
        }
    }
}

/// `velocity`, with no more energy than a move of `offset` can have added to what it had `before`.
pub(super) fn within_energy(velocity: Vec3, before: Vec3, acceleration: Vec3, offset: Vec3) -> Vec3 {
    velocity.cap_magnitude((before.norm_squared() + 2.0 * acceleration.dot(&offset)).max(0.0).sqrt())
}
