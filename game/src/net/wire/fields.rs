//! Scripts' state, field by field.

use super::coding::{put, take, Reference};
use crate::files::Field;
use std::collections::BTreeMap;

/// A kind, and then what the engine stores for that. The kinds below are not the engine's.
pub(in crate::net) type Value = Vec<u8>;
/// By the number of each one's path.
pub(in crate::net) type Fields = BTreeMap<u32, Value>;

/// A region with nothing in it.
pub(in crate::net) const EMPTY: u8 = 0;
/// A [`Reference`] follows.
pub(in crate::net) const HANDLE: u8 = 200;
/// The place of an earlier value of the same message follows.
const REPEAT: u8 = 201;
/// A value of these lengths is worth looking for among the last [`REACH`].
const REPEATED: std::ops::RangeInclusive<usize> = 4..=17;
const REACH: usize = 64;

/// Those of `now` that are not so in `before`.
pub(in crate::net) fn changed(now: &Fields, before: &Fields) -> Fields {
    let differing = now.iter().filter(|&(path, value)| before.get(path) != Some(value));
    differing.map(|(&path, value)| (path, value.clone())).collect()
}

pub(in crate::net) fn put_fields(bytes: &mut Vec<u8>, fields: &Fields) {
    put(bytes, &fields.len());
    let mut earlier: Vec<&Value> = Vec::new();
    let mut last_path = 0;
    for (&path, value) in fields {
        put(bytes, &(path - std::mem::replace(&mut last_path, path)));
        match earlier.iter().rev().take(REACH).position(|&it| REPEATED.contains(&value.len()) && it == value) {
            Some(back) => bytes.extend([REPEAT, back as u8]),
            None => bytes.extend(value),
        }
        earlier.push(value);
    }
}

pub(in crate::net) fn take_fields(bytes: &mut &[u8]) -> Option<Fields> {
    let mut fields: Vec<(u32, Value)> = Vec::new();
    let mut path: u32 = 0;
    for _ in 0..take::<usize>(bytes)? {
        path = path.checked_add(take(bytes)?)?;
        let start = *bytes;
        let value = match take::<u8>(bytes)? {
            EMPTY => vec![EMPTY],
            HANDLE => take::<Reference>(bytes).map(|_| start[..start.len() - bytes.len()].to_vec())?,
            REPEAT => {
                let (_, value) = fields.iter().rev().nth(take::<u8>(bytes)?.into())?;
                REPEATED.contains(&value.len()).then(|| value.clone())?
            }
            _ => {
                *bytes = start;
                Field::take(b"", bytes).filter(Field::is_sound)?.stored().to_vec()
            }
        };
        fields.push((path, value));
    }
    Some(fields.into_iter().collect())
}
