//! A playtest's `[[expect]]` entries, and whether its trace meets them.

use super::time::{last_tick_by, tick_at, SECONDS};
use crate::files::{nearest, Entry, LineError, Value};
use serde_json::Value as Json;
use std::ops::RangeInclusive;

const ANY: RangeInclusive<f64> = -1e12..=1e12;

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    line: usize,
    /// The trace lines that it is about, by their ticks.
    ticks: RangeInclusive<u64>,
    path: String,
    wanted: Wanted,
}

#[derive(Clone, Debug)]
enum Wanted {
    Within { min: Option<f64>, max: Option<f64> },
    Exactly(Json),
}

impl Expectation {
    /// `last_tick` is that of the whole playtest.
    pub fn read(section: &Entry, rate: f64, last_tick: u64) -> Result<Self, LineError> {
        let table = section.table()?.allow(&["time", "until", "value", "min", "max", "is"])?;
        let time = table.get("time").ok_or(section.error("has no `time`. Add one like `time = 3`."))?;
        let end = table.get("until").unwrap_or(time);
        let from = time.number(SECONDS)?;
        let to = end.number(SECONDS)?;
        if to < from {
            return Err(end.error(&format!("is before `time`. Give {from} or more.")));
        }
        let first = tick_at(from, rate);
        let ticks = first..=last_tick_by(to, rate).max(first);
        if *ticks.end() > last_tick {
            return Err(end.error("is after the playtest has ended. Lower it, or raise `seconds`."));
        }
        let value = table.get("value");
        let value = value.ok_or(section.error("has no `value`. Add one like `value = \"nodes.hero.position.1\"`."))?;
        Ok(Self { line: section.line, ticks, path: value.text()?.to_owned(), wanted: Wanted::read(section)? })
    }

    fn complaint(&self, line: &Json) -> Option<String> {
        let path = &self.path;
        let time = line["time"].as_f64().unwrap_or_default();
        match look_up(line, path) {
            Ok(found) if self.wanted.is_met_by(found) => None,
            Ok(found) => Some(format!("at {time:.3} s `{path}` is {found}, but {} is expected.", self.wanted)),
            Err(advice) => Some(format!("at {time:.3} s the trace has no `{path}`. {advice}")),
        }
    }
}

impl Wanted {
    fn read(section: &Entry) -> Result<Self, LineError> {
        let table = section.table()?;
        let limit = |name: &str| table.read(name, |entry| entry.number(ANY));
        match (limit("min")?, limit("max")?, table.get("is")) {
            (None, None, None) => Err(section.error("expects nothing. Add `min`, `max` or `is`.")),
            (Some(min), Some(max), None) if min > max => {
                Err(section.error(&format!("has a `min` of {min} above its `max` of {max}. Swap them.")))
            }
            (min, max, None) => Ok(Self::Within { min, max }),
            (None, None, Some(is)) => Ok(Self::Exactly(match is.value {
                Value::Number(_) => is.number(ANY)?.into(),
                Value::Flag(flag) => flag.into(),
                _ => is.text()?.into(),
            })),
            (_, _, Some(is)) => Err(is.error("cannot stand with `min` or `max`. Keep one kind.")),
        }
    }

    fn is_met_by(&self, found: &Json) -> bool {
        match (self, found) {
            (Self::Within { min, max }, _) => found
                .as_f64()
                .is_some_and(|number| min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)),
            (Self::Exactly(Json::String(wanted)), Json::String(found)) => is_same_name(wanted, found),
            (Self::Exactly(Json::String(wanted)), Json::Null) => wanted.is_empty(),
            (Self::Exactly(Json::Number(wanted)), _) => wanted.as_f64() == found.as_f64(),
            (Self::Exactly(wanted), _) => wanted == found,
        }
    }
}

impl std::fmt::Display for Wanted {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Within { min: Some(min), max: Some(max) } => write!(out, "{min} to {max}"),
            Self::Within { min: Some(min), .. } => write!(out, "at least {min}"),
            Self::Within { max, .. } => write!(out, "at most {}", max.unwrap_or(f64::INFINITY)),
            Self::Exactly(value) => write!(out, "{value}"),
        }
    }
}

fn is_same_name(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.trim().to_lowercase()
}

/// The value at `path`, or advice. A node's name may hold dots, so the longest key that fits is taken.
fn look_up<'a>(within: &'a Json, path: &str) -> Result<&'a Json, String> {
    let first = path.split('.').next().unwrap_or(path);
    let child = |key: &str| match within {
        Json::Array(items) => items.get(key.trim().parse::<usize>().ok()?),
        Json::Object(fields) => {
            fields.get(key).or_else(|| Some(fields.iter().find(|field| is_same_name(field.0, key))?.1))
        }
        _ => None,
    };
    if let Some(found) = child(path) {
        return Ok(found);
    }
    let deeper = path.rmatch_indices('.').find_map(|(dot, _)| Some((child(&path[..dot])?, &path[dot + 1..])));
    match (deeper, within) {
        (Some((inner, rest)), _) => look_up(inner, rest),
        (None, Json::Object(fields)) => Err(match nearest(first, fields.keys()) {
            Some(key) => format!("In place of `{first}`, did you mean `{key}`?"),
            None => format!("There is nothing where `{first}` is looked for."),
        }),
        (None, Json::Array(items)) => Err(format!("`{first}` is not among {} items, counted from 0.", items.len())),
        (None, _) => Err(format!("Remove `{path}` from its end.")),
    }
}

/// Holds each trace line against the expectations. Each fails at most once, at its first wrong value.
#[derive(Debug, Default)]
pub(super) struct Judge {
    open: Vec<Expectation>,
    pub failures: Vec<LineError>,
}

impl Judge {
    pub fn of(expectations: &[Expectation]) -> Self {
        Self { open: expectations.to_vec(), failures: Vec::new() }
    }

    pub fn is_due(&self, tick: u64) -> bool {
        self.open.iter().any(|expectation| expectation.ticks.contains(&tick))
    }

    pub fn judge(&mut self, tick: u64, line: &Json) {
        self.open.retain(|expectation| {
            let complaint = expectation.ticks.contains(&tick).then(|| expectation.complaint(line)).flatten();
            let is_open = complaint.is_none() && tick < *expectation.ticks.end();
            self.failures.extend(complaint.map(|complaint| LineError::new(expectation.line, complaint)));
            is_open
        });
    }

    /// What a run that was quit early never came to has failed too.
    pub fn close(&mut self) {
        let unmet = |expectation: Expectation| {
            LineError::new(expectation.line, format!("the run ended before `{}` was checked.", expectation.path))
        };
        self.failures.extend(self.open.drain(..).map(unmet));
    }
}
