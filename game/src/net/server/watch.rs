//! Finding out which fields of scripts have changed. Nothing tells, so each is looked at in turn.

use crate::{
    control::{pawn_at, pawn_holding},
    engine::*,
    net::{
        state::{Ledger, Naming},
        wire::{changed, put_fields, ticks_in, Fields, Id, News},
    },
    nodes,
    projectile::Projectile,
    sim::Simulation,
};
use fyrox::script::Script;
use std::collections::BTreeMap;

/// Seconds between two looks at scripts that have not changed, and at those of a pawn that rests.
const QUIET: f32 = 0.25;
const RESTING: f32 = 4.0;
/// Bytes a second, which the scripts that change all the time share.
const BUSY_BYTES: f32 = 400.0;
/// News of up to so many bytes is sent at once after a hit, a use or a switch, however busy its script.
const SMALL: usize = 48;
/// For one snapshot.
const MOST_LOOKS: usize = 32;

#[derive(Default)]
struct Entry {
    node: Handle<Node>,
    /// Until the first look.
    original: Option<Vec<Script>>,
    /// What clients have, and of that what they have been told.
    known: Fields,
    told: Fields,
    due: u32,
    /// Of the last look's news.
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Watch(BTreeMap<Id, Entry>);

impl Watch {
    /// `original` are its scripts as a client has them at first.
    pub fn add(&mut self, id: Id, node: Handle<Node>, original: Vec<Script>) {
        self.0.entry(id).or_insert(Entry { node, original: Some(original), ..Entry::default() }).due = 0;
    }

    pub fn remove(&mut self, id: Id) {
        self.0.remove(&id);
    }

    pub fn hasten(&mut self, id: Id, however_large: bool) {
        let entry = self.0.get_mut(&id).filter(|entry| entry.due < u32::MAX && (however_large || entry.bytes <= SMALL));
        entry.into_iter().for_each(|entry| entry.due = 0);
    }

    pub fn look_at_due(&mut self, sim: &mut Simulation, ledger: &mut Ledger, frame: u32) -> Vec<News> {
        let mut due: Vec<(u32, Id)> =
            self.0.iter().map(|(&id, entry)| (entry.due, id)).filter(|it| it.0 <= frame).collect();
        due.sort_unstable();
        due.into_iter().take(MOST_LOOKS).filter_map(|(_, id)| self.look_at(sim, ledger, id, frame)).collect()
    }

    pub fn look_at(&mut self, sim: &mut Simulation, ledger: &mut Ledger, id: Id, frame: u32) -> Option<News> {
        let entry = self.0.get_mut(&id)?;
        let mut news = changed(&entry.state(sim, ledger)?, &entry.known);
        // Counting goes through every script, and most looks find nothing.
        let busy = if news.is_empty() { 0 } else { self.count_busy() };
        let entry = self.0.get_mut(&id)?;
        let bytes = Some(bytes_of(&news)).filter(|_| !news.is_empty());
        entry.bytes = bytes.as_ref().map_or(0, Vec::len);
        entry.known.extend(news.clone());
        entry.told.append(&mut news);
        let graph = sim.tick.graph();
        let is_resting = pawn_at(graph, pawn_holding(graph, entry.node)).is_some_and(|pawn| pawn.is_resting());
        let wait = match entry.bytes {
            0 if is_resting => RESTING,
            0 => QUIET,
            bytes => (bytes * busy) as f32 / BUSY_BYTES,
        };
        // Each client flies a shot from how it began.
        let is_shot = graph[entry.node].has_script::<Projectile>();
        entry.due = if is_shot { u32::MAX } else { frame.saturating_add(ticks_in(wait, sim.tick.dt)) };
        Some(News::State(id, bytes?))
    }

    /// For one who joins now.
    pub fn all_told(&mut self, sim: &mut Simulation, ledger: &mut Ledger) -> Vec<News> {
        let mut news: Vec<News> = Vec::new();
        for (&id, entry) in &mut self.0 {
            let mut told = entry.told.clone();
            if let Some(now) = (entry.due == u32::MAX).then(|| entry.state(sim, ledger)).flatten() {
                told.append(&mut changed(&now, &entry.known));
                news.push(News::Put(id, nodes::local_pose(&sim.tick.graph()[entry.node]).into()));
            }
            news.extend((!told.is_empty()).then(|| News::State(id, bytes_of(&told))));
        }
        news
    }

    fn count_busy(&self) -> usize {
        self.0.values().filter(|entry| entry.bytes > 0 && entry.due < u32::MAX).count().max(1)
    }
}

impl Entry {
    fn state(&mut self, sim: &mut Simulation, ledger: &mut Ledger) -> Option<Fields> {
        let node = sim.tick.scene.graph.try_get_node_mut(self.node).ok()?;
        let schedule = &sim.index.schedule;
        let now = ledger.state_of(node.scripts_mut(), schedule, Naming::Number);
        if let Some(mut original) = self.original.take() {
            self.known = ledger.state_of(original.iter_mut(), schedule, Naming::Original);
        }
        Some(now)
    }
}

pub(super) fn bytes_of(fields: &Fields) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    put_fields(&mut bytes, fields);
    bytes
}
