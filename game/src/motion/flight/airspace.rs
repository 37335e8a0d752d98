//! What a shot flies through, at one moment of a tick.

use crate::{
    collide::{Capsule, Contact, During, Filter, Hindsight, Meeting, Solids},
    engine::*,
    environment::Environment,
    math::{Vec3, ZERO},
    script::Tick,
};

/// What a shot flies through: the solids, gravity, wind and water.
#[derive(Clone, Copy)]
pub struct Airspace<'a> {
    /// What the shot passes through.
    pub filter: Filter,
    pub(super) solids: &'a Solids,
    gravity: Vec3,
    pub(super) environment: &'a Environment,
    /// A collider that has closed on the shot, and passes through it.
    pub(super) crusher: Handle<Node>,
    /// The share of the tick that a second is. Zero where everything stands still.
    pace: f32,
    /// The share of the tick that has gone.
    now: f32,
    hindsight: Hindsight,
}

impl<'a> Airspace<'a> {
    /// As it moves through this tick, for a script in `Phase::Projectiles`.
    pub fn during(tick: &'a Tick, filter: Filter) -> Self {
        let pace = if tick.solids().is_anything_moving() { 1.0 / tick.dt } else { 0.0 };
        Self { pace, ..Self::frozen(tick, filter) }
    }

    /// With every solid held where it is, in the present wind, for a prediction.
    pub fn frozen(tick: &'a Tick, filter: Filter) -> Self {
        Self { environment: tick.environment(), ..Self::still(tick.solids(), tick.gravity(), filter) }
    }

    /// The same in still air and one gravity, where there is no tick.
    pub fn still(solids: &'a Solids, gravity: Vec3, filter: Filter) -> Self {
        Self {
            filter,
            solids,
            gravity,
            environment: Environment::empty(),
            crusher: Handle::NONE,
            pace: 0.0,
            now: 0.0,
            hindsight: Hindsight::default(),
        }
    }

    /// On a server, has what moves be where the player of this pawn sees it.
    #[inline]
    pub fn see_as(&mut self, shooter: Handle<Node>) {
        self.hindsight = self.solids.hindsight_of(shooter);
    }

    #[inline]
    pub(super) fn gravity_at(&self, point: Vec3) -> Vec3 {
        self.environment.gravity.at(point, self.gravity)
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.pace > 0.0
    }

    /// Lets so many seconds go by.
    #[inline]
    pub(super) fn pass(&mut self, seconds: f32) {
        self.now += seconds * self.pace;
    }

    pub(super) fn later(&self, seconds: f32) -> Self {
        let mut later = *self;
        later.pass(seconds);
        later
    }

    /// What `ball` meets first, as it goes along `motion` in so many seconds.
    pub(super) fn meet(&self, ball: Capsule, motion: Vec3, seconds: f32) -> Option<Meeting> {
        match self.is_moving() {
            true => self.solids.meet(ball, motion, self.next(seconds), self.filter, &[self.crusher]),
            false => self.solids.sweep(ball, motion, self.filter).map(|hit| Meeting::of(hit, motion)),
        }
    }

    /// The same, where nothing that stands still is in the way.
    #[inline]
    pub(super) fn meet_moving(&self, ball: Capsule, motion: Vec3, seconds: f32) -> Option<Meeting> {
        match self.is_moving() {
            true => self.solids.meet_moving(ball, motion, self.next(seconds), self.filter, &[self.crusher]),
            false => self.solids.sweep_moving(ball, motion, self.filter).map(|hit| Meeting::of(hit, motion)),
        }
    }

    pub(super) fn contacts(&self, ball: Capsule, reach: f32, mut found: impl FnMut(Contact)) {
        let found = |contact: Contact| {
            if contact.collider != self.crusher {
                found(contact);
            }
        };
        match self.is_moving() {
            true => self.solids.contacts_ahead(ball, reach, (self.now, self.hindsight), self.filter, found),
            false => self.solids.contacts(ball, reach, self.filter, found),
        }
    }

    /// The velocity of what is fixed to the contact's collider at `point`.
    pub(super) fn velocity(&self, contact: &Contact, point: Vec3) -> Vec3 {
        match contact.can_move && self.is_moving() {
            true => self.solids.velocity_ahead(contact.collider, point, self.now),
            false => ZERO,
        }
    }

    /// How far `collider` takes what is fixed to it at `point`, in so many seconds.
    pub(super) fn carry(&self, collider: Handle<Node>, point: Vec3, seconds: f32) -> Vec3 {
        let span = self.is_moving().then(|| self.solids.span(collider, self.next(seconds))).flatten();
        span.map_or(ZERO, |span| span.carry(point))
    }

    fn next(&self, seconds: f32) -> During {
        During::Seen(self.now, self.now + seconds * self.pace, self.hindsight)
    }
}
