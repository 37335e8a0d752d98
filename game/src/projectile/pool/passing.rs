//! Passing shots from one pool to another, as a server does to its clients.

use super::{shots::PooledShot, KindSettings, ShotKind, ShotPool};
use pawnkit::{
    math::is_finite,
    motion::flight::{Airspace, Path, ShotRecord},
    prelude::*,
};

/// A pooled shot at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Passing {
    /// In the pool that it is from, or is for.
    pub kind: ShotKind,
    /// Where it is.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// May be unset.
    pub shooter: Handle<Node>,
    /// Seconds since it was fired. It is 0 until the pool's next tick.
    pub age: f32,
}

/// Passing shots on.
impl ShotPool {
    /// Its shots, newest first.
    pub fn passing(&self) -> impl Iterator<Item = Passing> + '_ {
        self.live.shots.all().iter().rev().map(|&PooledShot { shot, kind, shooter, age }| Passing {
            kind,
            position: shot.position(),
            velocity: shot.velocity(),
            shooter,
            age,
        })
    }

    /// Takes back the shots that have yet to fly, but for those that `is_kept` picks by their shooter.
    pub fn take_back(&mut self, is_kept: impl Fn(Handle<Node>) -> bool) {
        if self.passing().take_while(|shot| shot.age == 0.0).any(|shot| !is_kept(shot.shooter)) {
            self.live.shots.all_mut().retain(|shot| shot.age > 0.0 || is_kept(shot.shooter));
        }
    }

    /// `None` for a kind of another pool's.
    pub fn settings_of(&self, kind: ShotKind) -> Option<&KindSettings> {
        self.live.kinds.get(kind)
    }

    /// Adds a kind that another pool has.
    pub fn add_kind(&mut self, mut settings: KindSettings) -> ShotKind {
        settings.flight = settings.flight.sane();
        self.live.kinds.add(settings)
    }

    /// Adds a shot that was so `elapsed` seconds ago. One that had just been fired then flashes and sounds.
    pub fn resume(&mut self, tick: &Tick, shot: Passing, elapsed: f32) {
        let Passing { kind, position, velocity, shooter, age } = shot;
        let state = &mut *self.live;
        let Some(settings) = state.kinds.get(kind).filter(|_| is_finite(position + velocity)) else { return };
        if age == 0.0 && tick.is_presented() {
            state.effects.muzzle(&settings.payload, position, ZERO);
        }
        let airspace = Airspace::frozen(tick, settings.flight.filter(Handle::NONE, shooter, age));
        let mut path = Path::default();
        ShotRecord { position, velocity, flight: settings.flight }.predict_into(&mut path, &airspace, elapsed);
        let age = (age + elapsed).max(f32::MIN_POSITIVE);
        state.shots.add(PooledShot { shot: path.end, kind, shooter, age }, self.capacity.max(1) as usize);
    }
}
