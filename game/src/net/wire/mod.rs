//! The messages, as bytes. Whatever reads one gives `None` for bytes that are not one.

mod brief;
mod coding;
mod fields;
mod news;
mod order;
mod record;

pub(super) use brief::{Brief, OwnState};
pub(super) use coding::{put, take, ticks_in, whole, Id, Reference};
pub(super) use fields::{changed, put_fields, take_fields, Fields, Value, EMPTY, HANDLE};
pub(super) use news::{Born, Bulletin, Fired, Flags, News, Origin, Request};
pub(super) use order::{presses_of, Order, Orders, Receipt, MOST_ORDERS, MOST_PRESSES};
pub(super) use record::{Glimpse, Record};

/// Seconds from one snapshot to the next.
pub(super) const SNAPSHOT_SECONDS: f32 = 0.05;
/// A client keeps so many of a node's records, and of its own pawn's states, for the server to send changes from.
pub(super) const KEPT: usize = 32;
