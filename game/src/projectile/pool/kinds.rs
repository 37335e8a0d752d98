//! What the pooled shots of one kind share.

use pawnkit::{
    motion::flight::{Flight, Shot},
    prelude::*,
    projectile::{Payload, Projectile},
};

/// A kind of shot that a `ShotPool` knows.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
pub struct ShotKind(pub(super) u32);

/// All the kinds of one pool.
#[derive(Debug, Default, Visit)]
pub(super) struct Kinds(Vec<KindSettings>);

/// What the shots of a [`ShotKind`] share, in a form that can be sent to another pool.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct KindSettings {
    pub(super) name: String,
    pub(super) flight: Flight,
    pub(super) payload: Payload,
    pub(super) kilograms: f32,
    lifetime: f32,
    ends_when_stopped: bool,
}

/// What it takes to fly a kind. Unlike its payload, that can be shared between threads.
#[derive(Debug)]
pub(super) struct Course {
    pub flight: Flight,
    lifetime: f32,
    ends_when_stopped: bool,
}

impl Kinds {
    /// By kind.
    pub fn courses(&self) -> impl Iterator<Item = Course> + '_ {
        self.0.iter().map(|&KindSettings { flight, lifetime, ends_when_stopped, .. }| Course {
            flight,
            lifetime,
            ends_when_stopped,
        })
    }

    #[inline]
    pub fn get(&self, kind: ShotKind) -> Option<&KindSettings> {
        self.0.get(kind.0 as usize)
    }

    pub fn find_or_add(&mut self, name: &str, projectile: &Projectile) -> ShotKind {
        let known = self.0.iter().position(|kind| kind.name == name && kind.is_like(projectile));
        known.map_or_else(|| self.add(KindSettings::of(name, projectile)), |place| ShotKind(place as u32))
    }

    pub fn add(&mut self, settings: KindSettings) -> ShotKind {
        self.0.push(settings);
        ShotKind(self.0.len() as u32 - 1)
    }
}

impl Course {
    /// Whether a shot of this kind and `age` has come to the end of its life.
    #[inline]
    pub fn ends(&self, shot: &Shot, age: f32) -> bool {
        (self.lifetime > 0.0 && age >= self.lifetime) || (self.ends_when_stopped && shot.is_stopped())
    }
}

impl KindSettings {
    fn of(name: &str, projectile: &Projectile) -> Self {
        Self {
            name: name.to_owned(),
            flight: projectile.flight(),
            payload: projectile.payload.clone(),
            kilograms: *projectile.mass,
            lifetime: *projectile.lifetime,
            ends_when_stopped: *projectile.remove_when_stopped,
        }
    }

    fn is_like(&self, projectile: &Projectile) -> bool {
        self.flight == projectile.flight()
            && self.kilograms == *projectile.mass
            && self.lifetime == *projectile.lifetime
            && self.ends_when_stopped == *projectile.remove_when_stopped
            && are_alike(&self.payload, &projectile.payload)
    }
}

/// Once a shot is in the pool, the sound of its firing no longer matters.
fn are_alike(one: &Payload, other: &Payload) -> bool {
    let numbers = |of: &Payload| [*of.damage, *of.burst_radius, *of.burst_impulse, *of.trail_time];
    numbers(one) == numbers(other)
        && *one.color == *other.color
        && *one.hit_sound == *other.hit_sound
        && *one.burst_sound == *other.burst_sound
}
