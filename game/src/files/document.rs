//! TOML whose values know their lines, and whose keys ignore letter case.

use super::{forgiving::forgive, nearest, plain_name, LineError};
use std::ops::RangeInclusive;
use toml::{
    de::{DeTable, DeValue},
    Spanned,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Entry>),
    Table(Table),
}

/// A key with its value. The items of a list have the list's key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub key: String,
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    pub entries: Vec<Entry>,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, LineError> {
        let text = forgive(text);
        let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
        match DeTable::parse(&text) {
            Ok(table) => Ok(lines.table(table.get_ref())),
            Err(error) => {
                let line = lines.at(error.span().map_or(0, |span| span.start));
                let shown: String = text.lines().nth(line - 1).unwrap_or("").chars().take(60).collect();
                let cause = format!("`{}` is not valid TOML: {}.", shown.trim(), error.message());
                Err(LineError::new(line, cause))
            }
        }
    }

    /// Refuses a key that is not `known`, or that stands twice in different letter case.
    pub fn allow(&self, known: &[&str]) -> Result<&Self, LineError> {
        for entry in &self.entries {
            let name = entry.name();
            if !known.contains(&name.as_str()) {
                let nearest = nearest(&name, known).copied().unwrap_or_default();
                return Err(entry.error(&format!("is not a key here. Did you mean `{nearest}`?")));
            }
            let is_repeatable = matches!(&entry.value, Value::List(items)
                if items.iter().any(|item| matches!(item.value, Value::Table(_))));
            if !is_repeatable && !self.get(&name).is_some_and(|first| std::ptr::eq(first, entry)) {
                return Err(entry.error("is given twice. Remove one."));
            }
        }
        Ok(self)
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.is_named(name))
    }

    /// The value of an optional key, read by `read`.
    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Entry) -> Result<T, LineError>,
    ) -> Result<Option<T>, LineError> {
        self.get(name).map(read).transpose()
    }

    /// Every `[[name]]` section, in the file's order.
    pub fn sections(&self, name: &str) -> Vec<&Entry> {
        let named = self.entries.iter().filter(|entry| entry.is_named(name));
        let mut sections: Vec<&Entry> = named.flat_map(Entry::items).collect();
        sections.sort_by_key(|section| section.line);
        sections
    }
}

impl Entry {
    pub fn name(&self) -> String {
        plain_name(&self.key)
    }

    fn is_named(&self, name: &str) -> bool {
        let is_plain = || self.key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        self.key == name || (!is_plain() && self.name() == name)
    }

    pub fn error(&self, complaint: &str) -> LineError {
        LineError::new(self.line, format!("`{}` {complaint}", self.key))
    }

    pub fn text(&self) -> Result<&str, LineError> {
        match &self.value {
            Value::Text(text) => Ok(text.trim()),
            _ => Err(self.error("must be text in quotes.")),
        }
    }

    pub fn flag(&self) -> Result<bool, LineError> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.error("must be true or false.")),
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, LineError> {
        let least = range.start();
        let most = range.end();
        match self.value {
            Value::Number(number) if range.contains(&number) => Ok(number),
            Value::Number(number) => Err(self.error(&format!("is {number}. Give a number from {least} to {most}."))),
            _ => Err(self.error("must be a number, without quotes.")),
        }
    }

    pub fn numbers<const N: usize>(&self, range: RangeInclusive<f64>) -> Result<[f32; N], LineError> {
        let items = <&[Entry; N]>::try_from(self.items())
            .map_err(|_| self.error(&format!("must be {N} numbers, like {:?}.", [1; N])))?;
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number(range.clone())? as f32;
        }
        Ok(numbers)
    }

    pub fn table(&self) -> Result<&Table, LineError> {
        match &self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.error("must be a table of keys and values.")),
        }
    }

    /// The items of a list. A single value serves as a list of one.
    pub fn items(&self) -> &[Entry] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

/// The offsets of the line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn table(&self, table: &DeTable) -> Table {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let entries = pairs.iter().map(|(key, value)| self.entry(key.get_ref(), key.span().start, value));
        Table { entries: entries.collect() }
    }

    fn entry(&self, key: &str, offset: usize, value: &Spanned<DeValue>) -> Entry {
        let value = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(time) => Value::Text(time.to_string()),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(number) => {
                Value::Number(i128::from_str_radix(number.as_str(), number.radix()).map_or(f64::INFINITY, |n| n as f64))
            }
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.entry(key, item.span().start, item)).collect())
            }
            DeValue::Table(table) => Value::Table(self.table(table)),
        };
        Entry { key: key.trim().to_owned(), line: self.at(offset), value }
    }
}
