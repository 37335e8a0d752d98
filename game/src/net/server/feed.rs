//! One client's snapshots. Each holds only what differs from what that client is known to have.

use super::bodies::Body;
use crate::{
    math::Vec3,
    net::wire::{changed, put, put_fields, Brief, Fields, Id, OwnState, Receipt, Record, KEPT},
};
use fyrox::fxhash::FxHashMap;
use std::collections::VecDeque;

/// Of one snapshot, for all but the client's own pawn. What does not fit goes first in the next.
const BODY_BYTES: usize = 540;
/// What is further than each of these, in m, is sent half as often.
const FAR: [f32; 2] = [40.0, 120.0];

struct Told {
    /// With the number of its snapshot.
    received: Option<(u32, Record)>,
    last_sent: u32,
}

struct Flight {
    snapshot: u32,
    records: Vec<(Id, Record)>,
    own: Option<OwnState>,
}

#[derive(Default)]
pub(super) struct Feed {
    told: FxHashMap<Id, Told>,
    own: Option<(u32, OwnState)>,
    flights: VecDeque<Flight>,
    /// The share of snapshots that the client has missed of late.
    pub loss: f32,
}

impl Feed {
    pub fn take_receipt(&mut self, receipt: Receipt) {
        self.loss = receipt.loss();
        let Some(newest) = self.flights.iter().rposition(|flight| receipt.has(flight.snapshot)) else { return };
        for Flight { snapshot, records, own } in self.flights.drain(..=newest).filter(|it| receipt.has(it.snapshot)) {
            for (id, record) in records {
                self.told.entry(id).and_modify(|told| told.received = Some((snapshot, record)));
            }
            self.own = own.map(|own| (snapshot, own)).or(self.own.take());
        }
    }

    /// Adds to `bytes` the snapshot with this number. `interval` frames make one, and `eye` is where the client is.
    pub fn write(
        &mut self,
        bytes: &mut Vec<u8>,
        (snapshot, interval): (u32, u32),
        own: Option<(Brief, OwnState)>,
        (bodies, eye): (&[Body], Vec3),
    ) {
        put(bytes, &(snapshot, own.as_ref().map(|own| &own.0)));
        own.iter().for_each(|(_, state)| self.write_own(bytes, snapshot, state));
        let mut due: Vec<(f32, &Body)> =
            bodies.iter().filter_map(|body| Some((self.urgency(body, snapshot, interval, eye)?, body))).collect();
        due.sort_by(|one, other| other.0.total_cmp(&one.0));
        let limit = bytes.len() + BODY_BYTES;
        let mut records: Vec<(Id, Record)> = Vec::new();
        for (_, body) in due {
            if bytes.len() >= limit {
                break;
            }
            let told = self.told.entry(body.id).or_insert(Told { received: None, last_sent: 0 });
            // The client keeps only so many, and may have had each one since.
            let before = told.received.filter(|received| told.last_sent - received.0 < KEPT as u32 - 1);
            told.received = before;
            put(bytes, &(body.id, before.map_or(0, |before| snapshot - before.0)));
            body.record.put(bytes, &before.unwrap_or_default().1);
            told.last_sent = snapshot;
            records.push((body.id, body.record));
        }
        self.flights.push_back(Flight { snapshot, records, own: own.map(|own| own.1) });
        self.flights.drain(..self.flights.len().saturating_sub(KEPT));
    }

    pub fn forget(&mut self, id: Id) {
        self.told.remove(&id);
    }

    /// How many times over it is due. `None` if it is not.
    fn urgency(&self, body: &Body, snapshot: u32, interval: u32, eye: Vec3) -> Option<f32> {
        let told = self.told.get(&body.id);
        if told.and_then(|told| told.received).is_some_and(|received| received.0 * interval >= body.changed) {
            return None;
        }
        let distance = (body.position - eye).norm();
        let every = 1 << FAR.iter().filter(|&&far| distance > far).count();
        let waited = snapshot - told.map_or(0, |told| told.last_sent);
        (waited >= every).then(|| waited as f32 / (1.0 + distance).sqrt())
    }

    fn write_own(&self, bytes: &mut Vec<u8>, snapshot: u32, state: &OwnState) {
        let before = self.own.as_ref().filter(|own| snapshot - own.0 < KEPT as u32);
        put(bytes, &(before.map_or(0, |before| snapshot - before.0), state.len()));
        let none = Fields::new();
        for (id, fields) in state {
            put(bytes, id);
            put_fields(bytes, &changed(fields, before.and_then(|before| before.1.get(id)).unwrap_or(&none)));
        }
    }
}
