//! What a shot flies through, at one moment of a tick.

use crate::{
    collide::{Capsule, Contact, During, Filter, Meeting, Solids},
    engine::*,
    environment::Air,
    math::{Vec3, ZERO},
    script::Tick,
};

#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub solids: &'a Solids,
    pub gravity: Vec3,
    pub air: &'a Air,
    pub filter: Filter,
    /// A collider that has closed on the shot, and passes through it.
    pub crusher: Handle<Node>,
    /// The share of the tick that a second is. Zero in a world that stands still.
    pace: f32,
    /// The share of the tick that has gone.
    now: f32,
}

impl<'a> World<'a> {
    /// With everything held where it is, for a prediction.
    pub fn still(solids: &'a Solids, gravity: Vec3, air: &'a Air, filter: Filter) -> Self {
        Self { solids, gravity, air, filter, crusher: Handle::NONE, pace: 0.0, now: 0.0 }
    }

    pub fn frozen(tick: &'a Tick, filter: Filter) -> Self {
        Self::still(tick.solids(), tick.gravity(), &tick.shared.air, filter)
    }

    /// At the start of this tick, and moving through it.
    pub fn of(tick: &'a Tick, filter: Filter) -> Self {
        let pace = if tick.solids().is_anything_moving() { 1.0 / tick.dt } else { 0.0 };
        Self { pace, ..Self::frozen(tick, filter) }
    }

    pub fn is_moving(&self) -> bool {
        self.pace > 0.0
    }

    pub fn later(&self, seconds: f32) -> Self {
        Self { now: self.now + seconds * self.pace, ..*self }
    }

    /// What `ball` meets first, as it goes along `motion` in so many seconds.
    pub fn meet(&self, ball: Capsule, motion: Vec3, seconds: f32) -> Option<Meeting> {
        match self.is_moving() {
            true => self.solids.meet(ball, motion, self.during(seconds), self.filter, &[self.crusher]),
            false => self.solids.sweep(ball, motion, self.filter).map(|hit| Meeting::of(hit, motion)),
        }
    }

    /// The same, where nothing that stands still is in the way.
    #[inline]
    pub fn meet_moving(&self, ball: Capsule, motion: Vec3, seconds: f32) -> Option<Meeting> {
        match self.is_moving() {
            true => self.solids.meet_moving(ball, motion, self.during(seconds), self.filter, &[self.crusher]),
            false => self.solids.sweep_moving(ball, motion, self.filter).map(|hit| Meeting::of(hit, motion)),
        }
    }

    pub fn contacts(&self, ball: Capsule, reach: f32, mut found: impl FnMut(Contact)) {
        let found = |contact: Contact| {
            if contact.collider != self.crusher {
                found(contact);
            }
        };
        match self.is_moving() {
            true => self.solids.contacts_ahead(ball, reach, self.now, self.filter, found),
            false => self.solids.contacts(ball, reach, self.filter, found),
        }
    }

    /// The velocity of what is fixed to the contact's collider at `point`.
    pub fn velocity(&self, contact: &Contact, point: Vec3) -> Vec3 {
        match contact.can_move && self.is_moving() {
            true => self.solids.velocity_ahead(contact.collider, point, self.now),
            false => ZERO,
        }
    }

    /// How far `collider` takes what is fixed to it at `point`, in so many seconds.
    pub fn carry(&self, collider: Handle<Node>, point: Vec3, seconds: f32) -> Vec3 {
        let span = self.is_moving().then(|| self.solids.span(collider, self.during(seconds))).flatten();
        span.map_or(ZERO, |span| span.carry(point))
    }

    fn during(&self, seconds: f32) -> During {
        During::NextStep(self.now, self.now + seconds * self.pace)
    }
}
