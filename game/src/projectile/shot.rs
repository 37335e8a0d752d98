//! One shot's flight from tick to tick.

use super::corridor::Corridor;
use super::flight::{Flight, World};
use crate::{
    engine::*,
    math::{direction, is_finite, Vec3, ZERO},
    motion::escape,
    sweep::{Capsule, Contact, Sweep},
};
use fyrox::core::algebra::Vector3;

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

    /// In m/s.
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
        match self.state {
            State::Launched => self.leave_launch_point(flight, world, &mut tell),
            State::Stopped => self.check_support(flight, world),
            _ => {}
        }
        let (mut left, mut steps, mut spare_steps) = (dt, flight.max_iterations, flight.bounce_iterations);
        while left > 1e-7 && steps > 0 && !self.is_stopped() {
            steps -= 1;
            let seconds = if steps == 0 || left <= flight.max_step { left } else { flight.max_step.min(left / 2.0) };
            let acceleration =
                flight.acceleration(world, self.position(), self.velocity(), push(self, seconds), seconds);
            let sliding = self.is_sliding().then(|| self.slide(flight, world, acceleration, seconds)).flatten();
            let (used, contact) = sliding.unwrap_or_else(|| self.step(flight, world, acceleration, seconds));
            left -= used;
            if let Some(contact) = contact {
                tell(News::Struck(self.strike(flight, world, contact)));
                if spare_steps > 0 {
                    (steps, spare_steps) = (steps + 1, spare_steps - 1);
                }
            }
            if self.is_stopped() {
                tell(News::Stopped(self.position()));
            }
        }
    }

    pub(super) fn ball(&self, flight: &Flight) -> Capsule {
        Capsule::ball(self.position(), flight.radius)
    }

    pub(super) fn sweep(&self, flight: &Flight, world: &World, motion: Vec3) -> Option<Sweep> {
        flight.sweep.then(|| world.solids.sweep(self.ball(flight), motion, world.filter)).flatten()
    }

    /// Sets the velocity after a move of `offset`, with no more energy than that move can have given it.
    pub(super) fn arrive(&mut self, velocity: Vec3, before: Vec3, acceleration: Vec3, offset: Vec3) {
        let most = (before.norm_squared() + 2.0 * acceleration.dot(&offset)).max(0.0).sqrt();
        self.set_velocity(velocity.cap_magnitude(most));
    }

    /// One step in the air. Returns the time that it took, and what cut it short.
    fn step(&mut self, flight: &Flight, world: &World, acceleration: Vec3, seconds: f32) -> (f32, Option<Contact>) {
        self.state = State::Flying;
        let (start, velocity) = (self.position(), self.velocity());
        let mut change = acceleration * seconds;
        if flight.max_speed > 0.0 && (velocity + change).norm() > flight.max_speed {
            change = flight.capped(velocity + change) - velocity;
        }
        let chord = (velocity + change / 2.0) * seconds;
        let ball = Capsule::ball(start, flight.radius);
        let hit = match flight.sweep {
            false => None,
            true if self.corridor.covers(world.solids, ball, chord, velocity, acceleration) => {
                world.solids.sweep_moving(ball, chord, world.filter)
            }
            true => world.solids.sweep(ball, chord, world.filter),
        };
        let Some(hit) = hit else {
            self.shift(chord);
            self.velocity += change.map(f64::from);
            return (seconds, None);
        };
        self.corridor.close();
        // The sweep finds the surface. The parabola gives the moment, and the place along that surface.
        let (acceleration, normal) = (change / seconds, hit.contact.normal);
        let (toward, pull, depth) =
            (velocity.dot(&normal), acceleration.dot(&normal), (chord * hit.share).dot(&normal));
        let closing = (toward * toward + 2.0 * pull * depth).max(0.0).sqrt();
        let root = if toward < 0.0 { 2.0 * depth / (toward - closing) } else { -(toward + closing) / pull.min(-1e-9) };
        let root = root.clamp(0.0, seconds);
        self.shift(chord * hit.share);
        let along = (velocity + acceleration * (root / 2.0)) * root - chord * hit.share;
        let along = flight.in_plane(along - normal * along.dot(&normal));
        let other = (along.amax() > 1e-4).then(|| self.sweep(flight, world, along));
        let share = other.map_or(0.0, |other| other.map_or(1.0, |other| other.share));
        self.shift(along * share);
        let (moment, contact) = match other.flatten() {
            Some(other) => (
                seconds * hit.share + (root - seconds * hit.share) * share,
                if share > 0.0 { other.contact } else { hit.contact },
            ),
            None => (root, Contact { point: hit.contact.point + along * share, ..hit.contact }),
        };
        if hit.contact.gap < 0.0 && hit.contact.gap > -INSIDE {
            self.nudge(flight, world, normal * -hit.contact.gap);
        }
        self.arrive(velocity + acceleration * moment, velocity, acceleration, self.position() - start);
        (moment, Some(contact))
    }

    /// Moves as far along `offset` as is free.
    pub(super) fn nudge(&mut self, flight: &Flight, world: &World, offset: Vec3) {
        let offset = flight.in_plane(offset);
        self.shift(offset * self.sweep(flight, world, offset).map_or(1.0, |hit| hit.share));
    }

    fn strike(&mut self, flight: &Flight, world: &World, contact: Contact) -> Strike {
        let arriving = self.velocity();
        if flight.should_bounce {
            let surface = if contact.can_move {
                flight.in_plane(world.solids.velocity_at(contact.collider, contact.point))
            } else {
                ZERO
            };
            let normal = direction(flight.in_plane(contact.normal));
            // A surface that draws away faster than the shot comes still stops it for this tick.
            let surface = surface - normal * surface.dot(&normal).min(0.0);
            let closing = (surface - arriving).dot(&normal).max(0.0);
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
        }
        Strike { contact, position: self.position(), arriving, leaving: self.velocity(), bounced: flight.should_bounce }
    }

    fn leave_launch_point(&mut self, flight: &Flight, world: &World, tell: &mut impl FnMut(News)) {
        self.state = State::Flying;
        let inside = world.solids.overlap(self.ball(flight), INSIDE, world.filter).filter(|_| flight.sweep);
        let Some(contact) = inside else { return };
        match flight.should_bounce.then(|| escape(world.solids, self.ball(flight), INSIDE, world.filter)).flatten() {
            Some(way_out) => self.shift(flight.in_plane(way_out)),
            None => {
                tell(News::Struck(self.strike(&Flight { should_bounce: false, ..*flight }, world, contact)));
                tell(News::Stopped(self.position()));
            }
        }
    }
}
