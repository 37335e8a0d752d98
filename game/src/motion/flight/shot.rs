//! A shot's state, and what a script can do to it between steps.

use super::{corridor::Corridor, Flight};
use crate::{
    collide::{Capsule, Contact},
    engine::*,
    math::{is_finite, Vec3, ZERO},
};
use fyrox::core::algebra::Vector3;

/// Beyond this, in m, a shot is out of the world.
const WORLD_RADIUS: f32 = 100_000.0;
/// No version of the solids, so the support is looked for afresh.
const NEVER_SEEN: u32 = u32::MAX;

/// Where a shot is and how it is moving.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Shot {
    // Thousands of small steps added to an `f32` drift by a centimetre.
    pub(super) position: Vector3<f64>,
    pub(super) velocity: Vector3<f64>,
    pub(super) mode: Mode,
    /// What it lies on or is stuck in.
    pub(super) support: Handle<Node>,
    /// The solids' version at which that was last seen to be there.
    pub(super) support_seen: u32,
    /// What has closed on it and left it no room, for as long as they overlap.
    pub(super) crusher: Handle<Node>,
    pub(super) corridor: Corridor,
}

/// Its way of moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, strum_macros::FromRepr)]
pub(super) enum Mode {
    /// It has taken no step yet, and may be inside something.
    #[default]
    Launched,
    Flying,
    Sliding,
    Stopped,
}

/// What cut a step short, if anything did, and how long the step was.
pub(super) struct Stepped {
    pub seconds: f32,
    pub contact: Option<Contact>,
}

impl Shot {
    /// One that is about to leave `position`. A vector that is not finite counts as zero.
    pub fn launched(flight: &Flight, position: Vec3, velocity: Vec3) -> Self {
        let position = if is_finite(position) { position } else { ZERO };
        let mut shot = Self { position: position.cast(), ..Self::default() };
        shot.set_velocity(flight.capped(flight.in_plane(velocity)));
        shot
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.position.map(|part| part as f32)
    }

    /// In m/s. Once it has stopped, that of what it lies on.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity.map(|part| part as f32)
    }

    /// Whether it is sliding along a surface.
    pub fn is_sliding(&self) -> bool {
        self.mode == Mode::Sliding
    }

    /// Whether it has come to rest.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.mode == Mode::Stopped
    }

    /// Whether [`Self::hold`] has stopped it, and not a surface.
    pub fn is_held(&self) -> bool {
        self.is_stopped() && self.support.is_none()
    }

    /// Whether it is above `kill_height`, and within 100 km of the origin.
    #[inline]
    pub fn is_in_world(&self, kill_height: f32) -> bool {
        let position = self.position();
        position.y >= kill_height && position.amax() < WORLD_RADIUS
    }

    /// Gives it a velocity, as far as `flight` allows, also if it had stopped.
    pub fn set_flying(&mut self, flight: &Flight, velocity: Vec3) {
        self.set_velocity(flight.capped(flight.in_plane(velocity)));
        self.mode = Mode::Flying;
    }

    /// Stops it where it is, even in mid-air, until it is set flying.
    pub fn hold(&mut self) {
        self.stop_on(Handle::NONE);
    }

    /// Puts it at `position` if that is finite, without looking for anything in the way.
    pub fn move_to(&mut self, position: Vec3) {
        if is_finite(position) {
            self.shift(position - self.position());
            self.support_seen = NEVER_SEEN;
        }
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = if is_finite(velocity) { velocity.cast() } else { Vector3::zeros() };
    }

    #[inline]
    pub(super) fn shift(&mut self, offset: Vec3) {
        self.position += offset.map(f64::from);
    }

    pub(super) fn stop_on(&mut self, support: Handle<Node>) {
        self.mode = Mode::Stopped;
        self.velocity = Vector3::zeros();
        self.support = support;
        self.support_seen = NEVER_SEEN;
    }

    #[inline]
    pub(super) fn ball(&self, flight: &Flight) -> Capsule {
        Capsule::ball(self.position(), flight.radius)
    }
}
