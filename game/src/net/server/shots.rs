//! Pooled shots, each of which is sent once.

use super::watch::bytes_of;
use crate::{
    engine::*,
    net::{
        state::{Ledger, Naming},
        wire::{Fired, News},
    },
    projectile::{Passing, ShotKind, ShotPool},
    script::Tick,
};
use fyrox::core::visitor::VisitorFlags;

/// One who joins is told of so many that are in the air, the newest.
const MOST_IN_AIR: usize = 4096;

#[derive(Default)]
pub(super) struct Shots {
    /// Each with its pool, and its fields.
    kinds: Vec<(Handle<Node>, ShotKind, Vec<u8>)>,
}

impl Shots {
    /// Those that have yet to fly.
    pub fn fresh(&mut self, tick: &Tick, ledger: &mut Ledger) -> Vec<News> {
        let mut news: Vec<News> = Vec::new();
        for (node, pool) in tick.all::<ShotPool>() {
            for shot in pool.passing().take_while(|shot| shot.age == 0.0) {
                news.extend(self.learn_kind(node, pool, shot.kind, ledger));
                news.extend(self.fired(node, shot, ledger));
            }
        }
        news
    }

    /// The kinds of the shots that were in the air before there was a server.
    pub fn learn_kinds(&mut self, tick: &Tick, ledger: &mut Ledger) {
        for (node, pool) in tick.all::<ShotPool>() {
            pool.passing().for_each(|shot| _ = self.learn_kind(node, pool, shot.kind, ledger));
        }
    }

    /// For one who joins now.
    pub fn in_air(&self, tick: &Tick, ledger: &Ledger) -> Vec<News> {
        let shots = tick.all::<ShotPool>().flat_map(|(node, pool)| pool.passing().map(move |shot| (node, shot)));
        let flying = shots.filter(|(_, shot)| shot.age > 0.0).take(MOST_IN_AIR);
        let kinds = self.kinds.iter().map(|kind| News::Kind(kind.2.clone()));
        kinds.chain(flying.filter_map(|(node, shot)| self.fired(node, shot, ledger))).collect()
    }

    fn place_of(&self, pool: Handle<Node>, kind: ShotKind) -> Option<usize> {
        self.kinds.iter().position(|known| (known.0, known.1) == (pool, kind))
    }

    fn learn_kind(&mut self, node: Handle<Node>, pool: &ShotPool, kind: ShotKind, ledger: &mut Ledger) -> Option<News> {
        let mut settings = pool.settings_of(kind).filter(|_| self.place_of(node, kind).is_none())?.clone();
        let bytes = bytes_of(&ledger.flatten(Naming::Number, |visitor| {
            visitor.flags |= VisitorFlags::SERIALIZE_EVERYTHING;
            let _ = settings.visit("Kind", visitor);
        }));
        self.kinds.push((node, kind, bytes.clone()));
        Some(News::Kind(bytes))
    }

    fn fired(&self, pool: Handle<Node>, shot: Passing, ledger: &Ledger) -> Option<News> {
        let kind = self.place_of(pool, shot.kind)? as u32;
        let shooter = ledger.ids.reference(shot.shooter);
        Some(News::Fired(Fired::new(kind, shooter, [shot.position, shot.velocity], shot.age)))
    }
}
