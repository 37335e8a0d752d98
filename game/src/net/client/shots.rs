//! Shots, which the shooter has seen at once and everyone else flies from the server's word.

use crate::{
    engine::*,
    net::wire::{ticks_in, Fired},
    projectile::{KindSettings, Passing, ShotKind, ShotPool},
    script::Tick,
};
use std::collections::VecDeque;

/// A shot that the server has not told of within so many seconds, it has not fired.
const CREDIT: f32 = 1.5;
/// A shot is caught up by at most so many seconds.
const MOST_CATCHING_UP: f32 = 2.0;
const MOST_KINDS: usize = 4096;

#[derive(Default)]
pub(super) struct Shots {
    kinds: Vec<ShotKind>,
    /// For each shot of the client's own that the server has yet to tell of, the ticks that it has left to.
    /// Those that are pooled, and those that are nodes.
    foreseen: [VecDeque<u32>; 2],
}

impl Shots {
    pub fn add_kind(&mut self, tick: &mut Tick, settings: KindSettings) -> Option<()> {
        (self.kinds.len() < MOST_KINDS).then_some(())?;
        self.kinds.push(ShotPool::in_level(tick)?.add_kind(settings));
        Some(())
    }

    pub fn foresee(&mut self, is_node: bool, dt: f32) {
        self.foreseen[usize::from(is_node)].push_back(ticks_in(CREDIT, dt));
    }

    /// Whether a shot that the server tells of has been shown already.
    pub fn was_foreseen(&mut self, tick: &Tick, shooter: Handle<Node>, is_node: bool) -> bool {
        let is_own = shooter.is_some() && shooter == tick.shared.standing.own_pawn;
        is_own && self.foreseen[usize::from(is_node)].pop_front().is_some()
    }

    /// It was fired `elapsed` seconds ago.
    pub fn fly(&mut self, tick: &mut Tick, fired: Fired, shooter: Handle<Node>, elapsed: f32) -> Option<()> {
        let kind = *self.kinds.get(fired.kind as usize)?;
        if !self.was_foreseen(tick, shooter, false) {
            let shot =
                Passing { kind, position: fired.position(), velocity: fired.velocity(), shooter, age: fired.age() };
            let pool = tick.all::<ShotPool>().next()?.0;
            tick.with_script(pool, |pool: &mut ShotPool, tick| pool.resume(tick, shot, elapsed.min(MOST_CATCHING_UP)));
        }
        Some(())
    }

    /// Of the pooled shots that scripts have fired here in this tick, keeps those of the client's own pawn.
    pub fn vet(&mut self, tick: &mut Tick) {
        for foreseen in &mut self.foreseen {
            foreseen.retain_mut(|ticks_left| std::mem::replace(ticks_left, ticks_left.saturating_sub(1)) > 0);
        }
        let own = tick.shared.standing.own_pawn;
        tick.with_each(|pool: &mut ShotPool, tick| {
            pool.take_back(|shooter| shooter == own && own.is_some());
            pool.passing().take_while(|shot| shot.age == 0.0).for_each(|_| self.foresee(false, tick.dt));
        });
    }
}
