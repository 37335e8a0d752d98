//! One client's orders, of which exactly one is played in each tick, however they come.

use crate::net::wire::{ticks_in, Order, Orders};
use std::collections::{BTreeMap, BTreeSet};

/// When a message comes, its last order should be so many seconds from being played: enough for one to be lost.
const LEAD: f32 = 0.05;
/// A lead that has not been needed for so many seconds is given up, and one of over `LONGEST_LEAD` at once.
const TRIAL: f32 = 3.0;
const LONGEST_LEAD: f32 = 0.3;
/// A missing order is taken to be like the last, for so many seconds.
const GUESSING: f32 = 0.2;
/// Presses are remembered for so many seconds, so that none is played twice.
const MEMORY: f32 = 2.0;
const MOST_WAITING_PRESSES: usize = 256;

#[derive(Default)]
pub(super) struct Queue {
    /// The number of the last that was played.
    pub played: u32,
    newest: u32,
    orders: BTreeMap<u32, Order>,
    /// Each with whether it has been played.
    presses: BTreeMap<(u32, u64), bool>,
    last: Option<Order>,
    guesses: u32,
    least_lead: Option<i64>,
    trial_ticks: u32,
}

impl Queue {
    pub fn take_in(&mut self, Orders { last, orders, presses }: Orders, dt: f32) {
        if last > self.newest {
            self.keep_pace(last, dt);
        }
        let numbers = (0..=last).rev().take_while(|&number| number > self.played);
        self.orders.extend(numbers.zip(orders.into_iter().rev()));
        let oldest = self.newest.saturating_sub(ticks_in(MEMORY, dt));
        self.presses.retain(|&(number, _), _| number > oldest);
        for press in presses.into_iter().filter(|press| press.0 > oldest) {
            if self.presses.len() < MOST_WAITING_PRESSES {
                self.presses.entry(press).or_insert(false);
            }
        }
    }

    /// The order of this tick and its presses, late ones among them. `None` once the client is silent.
    pub fn next(&mut self, dt: f32) -> Option<(&Order, Vec<u64>)> {
        self.played = self.played.saturating_add(1);
        self.trial_ticks += 1;
        self.orders.retain(|&number, _| number >= self.played);
        let order = self.orders.remove(&self.played);
        self.guesses = if order.is_some() { 0 } else { self.guesses.saturating_add(1) };
        self.last = order.or(self.last.take().filter(|_| self.guesses <= ticks_in(GUESSING, dt)));
        let order = self.last.as_ref()?;
        let mut codes: BTreeSet<u64> = BTreeSet::new();
        for (&(_, code), is_played) in self.presses.range_mut(..=(self.played, u64::MAX)).filter(|press| !*press.1) {
            *is_played = codes.insert(code);
        }
        Some((order, codes.into_iter().collect()))
    }

    /// Moves the client's clock against the server's, so that its orders come just in time.
    fn keep_pace(&mut self, last: u32, dt: f32) {
        let wanted = i64::from(ticks_in(LEAD, dt)) + 1;
        let lead = i64::from(last) - i64::from(self.played);
        let least = self.least_lead.map_or(lead, |least| least.min(lead));
        let is_trial_over = self.trial_ticks > ticks_in(TRIAL, dt);
        let spare = if self.newest == 0 || lead < wanted / 2 || lead > i64::from(ticks_in(LONGEST_LEAD, dt)) {
            Some(lead - wanted)
        } else {
            is_trial_over.then_some((least - wanted).max(0))
        };
        self.newest = last;
        self.least_lead = spare.is_none().then_some(least);
        if let Some(spare) = spare {
            self.played = (i64::from(self.played) + spare).max(0) as u32;
            self.trial_ticks = 0;
        }
    }
}
