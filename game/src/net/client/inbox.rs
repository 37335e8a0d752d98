//! Reading snapshots.

use super::track::Track;
use crate::net::wire::{take, take_fields, Brief, Id, OwnState, Receipt, Record, KEPT};
use std::collections::BTreeMap;

/// So many nodes can be followed.
const MOST_TRACKS: usize = 1 << 17;
/// No level is played for so many snapshots: it is over a year.
const LAST_SNAPSHOT: u32 = 1 << 30;
/// Of the client's own pawn.
const MOST_FIELDS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Inbox {
    pub receipt: Receipt,
    /// The newest word of the client's own pawn, until it has been acted on.
    pub brief: Option<(Brief, OwnState)>,
    own_states: BTreeMap<u32, OwnState>,
    newest: u32,
}

impl Inbox {
    /// Returns its frame, if that is the newest so far. `None` if the bytes are no snapshot.
    pub fn read(&mut self, bytes: &mut &[u8], interval: u32, tracks: &mut BTreeMap<Id, Track>) -> Option<Option<u32>> {
        let (snapshot, brief): (u32, Option<Brief>) = take(bytes)?;
        let frame = snapshot.checked_mul(interval).filter(|_| (1..LAST_SNAPSHOT).contains(&snapshot))?;
        let mut is_whole = true;
        if let Some(brief) = brief {
            brief.is_sound().then_some(())?;
            is_whole = self.read_own(bytes, snapshot, brief)?;
        }
        while !bytes.is_empty() {
            let (id, age): (Id, u32) = take(bytes)?;
            (tracks.len() < MOST_TRACKS).then_some(())?;
            let track = tracks.entry(id).or_default();
            let before =
                if age == 0 { Some(Record::default()) } else { track.record_of(snapshot.checked_sub(age)? * interval) };
            let record = Record::take(bytes, before.unwrap_or_default())?;
            before.into_iter().for_each(|_| track.add(frame, record));
            is_whole &= before.is_some();
        }
        // The server goes by what was whole, and sends all afresh if nothing is.
        if is_whole {
            self.receipt.add(snapshot);
        }
        let is_newest = snapshot > self.newest;
        self.newest = self.newest.max(snapshot);
        Some(is_newest.then_some(frame))
    }

    /// Returns whether it had what the changes are from.
    fn read_own(&mut self, bytes: &mut &[u8], snapshot: u32, brief: Brief) -> Option<bool> {
        let (age, count): (u32, usize) = take(bytes)?;
        let before = self.own_states.get(&snapshot.checked_sub(age)?).filter(|_| age > 0);
        let mut state = OwnState::new();
        for _ in 0..count {
            let id: Id = take(bytes)?;
            let fields =
                state.entry(id).or_insert_with(|| before.and_then(|it| it.get(&id)).cloned().unwrap_or_default());
            fields.append(&mut take_fields(bytes)?);
        }
        (state.values().map(BTreeMap::len).sum::<usize>() <= MOST_FIELDS).then_some(())?;
        if age > 0 && before.is_none() {
            return Some(false);
        }
        if self.own_states.last_key_value().is_none_or(|(&last, _)| snapshot > last) {
            self.brief = Some((brief, state.clone()));
        }
        self.own_states.insert(snapshot, state);
        let newest = self.newest.max(snapshot);
        self.own_states.retain(|&kept, _| newest.saturating_sub(kept) <= 2 * KEPT as u32);
        Some(true)
    }
}
