//! Which fields of its own pawn a client takes from the server.

use crate::{
    engine::*,
    level::Loaders,
    net::{
        state::{Ledger, Naming},
        wire::{changed, Fields, Id, OwnState},
    },
    sim::Simulation,
};
use fyrox::fxhash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Merging {
    /// The fields that showing a tick changes. A server may show nothing, so its word on them is worthless.
    shown: FxHashSet<(Id, u32)>,
    /// As the last look found them.
    last: OwnState,
    /// By when each was last found to have changed, as the number of an order.
    stirred: FxHashMap<(Id, u32), u32>,
}

impl Merging {
    /// Takes all of `told`, to replay from.
    pub fn take_all(&self, sim: &mut Simulation, ledger: &Ledger, loaders: Loaders, told: &OwnState) {
        self.take(sim, ledger, loaders, told, |_, _| true);
    }

    /// Takes what is otherwise here, but has not changed here since the order `played`. The rest is under way.
    pub fn take_settled(
        &mut self,
        sim: &mut Simulation,
        ledger: &mut Ledger,
        loaders: Loaders,
        told: &OwnState,
        [played, now]: [u32; 2],
    ) {
        let ids: Vec<Id> = told.keys().copied().collect();
        self.notice_stirred(sim, ledger, &ids, now);
        self.take(sim, ledger, loaders, told, |field, value| {
            let is_other = self.last.get(&field.0).and_then(|fields| fields.get(&field.1)) != Some(value);
            is_other && self.stirred.get(&field).is_none_or(|&since| since <= played)
        });
        self.look(sim, ledger, &ids);
    }

    /// What has changed since the last look is the doing of the orders up to `now`.
    pub fn notice_stirred(&mut self, sim: &mut Simulation, ledger: &mut Ledger, ids: &[Id], now: u32) {
        let differing = self.look(sim, ledger, ids);
        self.stirred.extend(differing.into_iter().map(|field| (field, now)));
    }

    /// What has changed since the last look is the doing of showing a tick.
    pub fn notice_shown(&mut self, sim: &mut Simulation, ledger: &mut Ledger, ids: &[Id]) {
        let differing = self.look(sim, ledger, ids);
        self.shown.extend(differing);
    }

    /// Returns the fields that have changed since the last look.
    fn look(&mut self, sim: &mut Simulation, ledger: &mut Ledger, ids: &[Id]) -> Vec<(Id, u32)> {
        let mut differing: Vec<(Id, u32)> = Vec::new();
        for &id in ids {
            let Ok(node) = sim.tick.scene.graph.try_get_node_mut(ledger.ids.node(id).unwrap_or_default()) else {
                continue;
            };
            let now = ledger.state_of(node.scripts_mut(), &sim.index.schedule, Naming::LeaveOut);
            let before = self.last.entry(id).or_default();
            differing.extend(changed(&now, before).into_keys().map(|path| (id, path)));
            *before = now;
        }
        differing
    }

    fn take(
        &self,
        sim: &mut Simulation,
        ledger: &Ledger,
        loaders: Loaders,
        told: &OwnState,
        is_wanted: impl Fn((Id, u32), &Vec<u8>) -> bool,
    ) {
        for (&id, fields) in told {
            let wanted = fields
                .iter()
                .filter(|&(&path, value)| !self.shown.contains(&(id, path)) && is_wanted((id, path), value));
            let wanted: Fields = wanted.map(|(&path, value)| (path, value.clone())).collect();
            let node = sim.tick.scene.graph.try_get_node_mut(ledger.ids.node(id).unwrap_or_default());
            if let Some(node) = node.ok().filter(|_| !wanted.is_empty()) {
                ledger.give_state(node, &wanted, &sim.index.schedule, loaders);
            }
        }
    }
}
