//! Numbers in few bytes.

use serde::{de::DeserializeOwned, Serialize};

/// A node's number, which is the same on every machine.
pub(in crate::net) type Id = u32;

/// A handle as it is sent. See `Ids::reference`.
pub(in crate::net) type Reference = u32;

pub(in crate::net) fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).unwrap_or_default();
}

pub(in crate::net) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// The same for bytes that hold nothing else.
pub(in crate::net) fn whole<T: DeserializeOwned>(mut bytes: &[u8]) -> Option<T> {
    take(&mut bytes).filter(|_| bytes.is_empty())
}

/// A mask of the numbers that differ, and then by how much.
pub(super) fn put_changes<const N: usize>(bytes: &mut Vec<u8>, now: &[i32; N], before: &[i32; N]) {
    let differing = (0..N).filter(|&place| now[place] != before[place]);
    put(bytes, &differing.clone().map(|place| 1 << place).sum::<u32>());
    differing.for_each(|place| put(bytes, &now[place].wrapping_sub(before[place])));
}

pub(super) fn take_changes<const N: usize>(bytes: &mut &[u8], mut numbers: [i32; N]) -> Option<[i32; N]> {
    let mask = take::<u32>(bytes).filter(|mask| mask >> N == 0)?;
    for place in (0..N).filter(|place| mask & (1 << place) != 0) {
        numbers[place] = numbers[place].wrapping_add(take(bytes)?);
    }
    Some(numbers)
}

/// In steps, of which there are `steps` to a unit.
pub(super) fn stepped(value: f32, steps: f32) -> i32 {
    (value * steps).round() as i32
}

/// At least one.
pub(in crate::net) fn ticks_in(seconds: f32, dt: f32) -> u32 {
    ((seconds / dt).round() as u32).max(1)
}
