//! The numbers that a server's scripts show on a client's pawn.

use super::{Ledger, Naming};
use crate::{
    control::Pawn,
    engine::*,
    level::Loaders,
    net::wire::{Fields, Id},
};
use fyrox::core::parking_lot::Mutex;

/// They are sent as the state of a node with this id.
pub(in crate::net) const READOUTS: Id = Id::MAX;
/// A readout's words must last as long as the program, so only so many are ever kept, of so many bytes each.
const MOST_WORDS: usize = 1024;
const LONGEST_WORD: usize = 64;

#[derive(Default, Visit)]
struct Shown {
    label: String,
    value: f32,
    text: Option<String>,
    unit: String,
}

impl Ledger {
    pub fn readouts_of(&mut self, pawn: &Pawn) -> Fields {
        let shown = pawn.readouts().iter().map(|readout| Shown {
            label: readout.label.to_owned(),
            value: readout.value,
            text: readout.text.map(str::to_owned),
            unit: readout.unit.to_owned(),
        });
        self.flatten(Naming::Number, |visitor| _ = shown.collect::<Vec<Shown>>().visit("Readouts", visitor))
    }

    /// In place of those with the `labels` that were told before. The pawn's own scripts show theirs afresh in the tick.
    pub fn give_readouts(&self, pawn: &mut Pawn, fields: &Fields, labels: &mut Vec<&'static str>, loaders: Loaders) {
        let mut shown: Vec<Shown> = Vec::new();
        self.lay_over(fields, loaders, |visitor| _ = shown.visit("Readouts", visitor));
        labels
            .drain(..)
            .filter(|label| shown.iter().all(|it| it.label != *label))
            .for_each(|label| pawn.clear_readout(label));
        for Shown { label, value, text, unit } in shown {
            labels.push(lasting(&label));
            match text {
                Some(text) => pawn.show_as(lasting(&label), value, lasting(&text)),
                None => pawn.show(lasting(&label), value, lasting(&unit)),
            }
        }
    }
}

fn lasting(word: &str) -> &'static str {
    static WORDS: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());
    let mut words = WORDS.lock();
    if !words.contains(&word) && words.len() < MOST_WORDS && word.len() <= LONGEST_WORD {
        words.push(word.to_owned().leak());
    }
    words.iter().copied().find(|&known| known == word).unwrap_or("…")
}
