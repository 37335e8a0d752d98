//! Bindings as a file gives them: the project's defaults, or a player's changes.

use super::{action::STOCK, Key, Stroke};
use crate::files::{nearest, quoted, Entry, LineError, Table};
use std::collections::{BTreeMap, BTreeSet};

/// The keys of one action. Only an axis has negative ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Binding {
    pub positive: Vec<Stroke>,
    pub negative: Vec<Stroke>,
}

type Section = BTreeMap<String, Binding>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bindings {
    /// For every pawn: the stock actions that the file names, and a game's own.
    pub common: Section,
    /// By a pawn's `bindings` name.
    pub pawns: BTreeMap<String, Section>,
    /// For one who shares the keyboard.
    pub second_player: Section,
    /// The names under `[buttons]` and `[axes]`.
    pub declared: BTreeSet<String>,
}

impl Bindings {
    /// Reads the project's file. An entry with a fault is left out and the rest are kept.
    pub fn read(file: &Table, faults: &mut Vec<LineError>) -> Self {
        faults.extend(file.allow(&["actions", "buttons", "axes", "pawns", "second_player"]).err());
        let mut bindings = Self::default();
        for own in ["buttons", "axes"] {
            read_section(file.get(own), None, &mut bindings.common, faults);
        }
        bindings.declared = bindings.common.keys().cloned().collect();
        let mut known: Vec<String> = bindings.declared.iter().cloned().collect();
        known.extend(STOCK.iter().map(|stock| stock.name.to_owned()));
        bindings.read_actions(file, Some(&known), faults);
        bindings.read_second_player(file, &known, faults);
        bindings
    }

    /// Reads the `actions` and `pawns` tables. With `known` names, any other is a fault.
    pub fn read_actions(&mut self, file: &Table, known: Option<&[String]>, faults: &mut Vec<LineError>) {
        read_section(file.get("actions"), known, &mut self.common, faults);
        for pawn in entries(file.get("pawns"), faults) {
            read_section(Some(pawn), known, self.pawns.entry(pawn.name()).or_default(), faults);
        }
    }

    fn read_second_player(&mut self, file: &Table, known: &[String], faults: &mut Vec<LineError>) {
        let Some(table) = file.get("second_player") else { return };
        read_section(Some(table), Some(known), &mut self.second_player, faults);
        for entry in table.table().into_iter().flat_map(|table| &table.entries) {
            let is_off_keyboard = |keys: &Binding| keys.all().any(|key| key.is_pad() || key.is_mouse());
            if self.second_player.get(&entry.name()).is_some_and(is_off_keyboard) {
                self.second_player.remove(&entry.name());
                faults.push(entry.error("is for one who shares the keyboard. Give it keys of the keyboard only."));
            }
        }
    }

    /// What it says of an action for one pawn: first what is common, then what is the pawn's own.
    pub fn of<'a>(&'a self, action: &'a str, pawn: &str) -> impl Iterator<Item = &'a Binding> {
        [Some(&self.common), self.pawns.get(pawn)].into_iter().flatten().filter_map(move |section| section.get(action))
    }

    /// The tables that [`Self::read_actions`] reads, with `prefix` before their names.
    pub fn to_toml(&self, prefix: &str) -> String {
        let pawns = self.pawns.iter().map(|(name, section)| (format!("pawns.{}", quoted(name)), section));
        let mut text = String::new();
        for (title, section) in [("actions".to_owned(), &self.common)].into_iter().chain(pawns) {
            if !section.is_empty() {
                text += &format!("\n[{prefix}{title}]\n");
            }
            for (name, binding) in section {
                text += &format!("{} = {}\n", quoted(name), binding.to_toml());
            }
        }
        text
    }
}

impl Binding {
    fn read(entry: &Entry) -> Result<Self, LineError> {
        let Ok(axis) = entry.table() else {
            return Ok(Self { positive: Stroke::read_all(entry)?, negative: Vec::new() });
        };
        axis.allow(&["positive", "negative"])?;
        Ok(Self {
            positive: axis.read("positive", Stroke::read_all)?.unwrap_or_default(),
            negative: axis.read("negative", Stroke::read_all)?.unwrap_or_default(),
        })
    }

    fn to_toml(&self) -> String {
        let list = |keys: &[Stroke]| format!("{:?}", keys.iter().map(Stroke::to_string).collect::<Vec<String>>());
        match self.negative.is_empty() {
            true => list(&self.positive),
            false => format!("{{ positive = {}, negative = {} }}", list(&self.positive), list(&self.negative)),
        }
    }

    pub fn way(&self, is_negative: bool) -> &[Stroke] {
        if is_negative {
            &self.negative
        } else {
            &self.positive
        }
    }

    pub fn strokes(&self) -> impl Iterator<Item = Stroke> + '_ {
        self.negative.iter().chain(&self.positive).copied()
    }

    /// Every key that has a part in it.
    pub fn all(&self) -> impl Iterator<Item = Key> + '_ {
        self.strokes().flat_map(|stroke| stroke.keys())
    }

    pub fn has(&self, key: Key) -> bool {
        self.all().any(|own| own == key)
    }

    /// Takes the keys of `newer` on each device that it names. An empty one unbinds all.
    pub fn replace_with(&mut self, newer: &Self) {
        let newer_keys = || newer.positive.iter().chain(&newer.negative);
        let is_kept =
            |old: &Stroke| newer_keys().next().is_some() && newer_keys().all(|new| new.is_pad() != old.is_pad());
        for (old, new) in [(&mut self.positive, &newer.positive), (&mut self.negative, &newer.negative)] {
            old.retain(is_kept);
            old.extend(new);
        }
    }
}

fn entries<'a>(table: Option<&'a Entry>, faults: &mut Vec<LineError>) -> &'a [Entry] {
    match table.map(Entry::table) {
        Some(Ok(table)) => return &table.entries,
        Some(Err(fault)) => faults.push(fault),
        None => {}
    }
    &[]
}

fn read_section(table: Option<&Entry>, known: Option<&[String]>, into: &mut Section, faults: &mut Vec<LineError>) {
    for entry in entries(table, faults) {
        let name = entry.name();
        let binding = match known {
            Some(known) if !known.contains(&name) => Err(entry.error(&format!(
                "is not an action. Did you mean `{}`? Declare a game's own under [buttons] or [axes].",
                nearest(&name, known).map_or("", String::as_str)
            ))),
            _ if into.contains_key(&name) => Err(entry.error("is given twice. Remove one.")),
            _ => Binding::read(entry),
        };
        match binding {
            Ok(binding) => drop(into.insert(name, binding)),
            Err(fault) => faults.push(fault),
        }
    }
}
