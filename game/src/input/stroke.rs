//! A key with the way that it is pressed: `"E"`, `"hold E"`, `"ControlLeft+S"`.

use super::Key;
use crate::files::{Entry, LineError, Value};
use std::{fmt, ops::RangeInclusive};

/// In seconds.
const USUAL_HOLD: f32 = 0.5;
const HOLDS: RangeInclusive<f32> = 0.01..=60.0;
const MOST_MODIFIERS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Manner {
    #[default]
    Press,
    /// From so many seconds after the press.
    Hold(f32),
    /// For the tick in which it is let go, if that is soon.
    Tap,
    /// From a second press soon after the first.
    DoubleTap,
    /// From one press to the next.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub key: Key,
    /// Those that must be down first.
    modifiers: [Option<Key>; MOST_MODIFIERS],
    pub manner: Manner,
}

impl From<Key> for Stroke {
    fn from(key: Key) -> Self {
        Self { key, modifiers: [None; MOST_MODIFIERS], manner: Manner::Press }
    }
}

impl PartialEq<Key> for Stroke {
    fn eq(&self, key: &Key) -> bool {
        *self == Self::from(*key)
    }
}

impl Stroke {
    pub fn modifiers(&self) -> impl Iterator<Item = Key> {
        self.modifiers.into_iter().flatten()
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.modifiers().chain([self.key])
    }

    pub fn replace_key(&mut self, old: Key, new: Key) {
        let keys = self.modifiers.iter_mut().flatten().chain([&mut self.key]);
        keys.filter(|key| **key == old).for_each(|key| *key = new);
    }

    pub fn is_pad(&self) -> bool {
        self.key.is_pad()
    }

    /// Whether no one could make the one without the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let at_once = |manner: Manner| if manner == Manner::Toggle { Manner::Press } else { manner };
        let is_within = |one: &Self, other: &Self| one.modifiers().all(|key| other.modifiers.contains(&Some(key)));
        self.key == other.key
            && at_once(self.manner) == at_once(other.manner)
            && is_within(self, other)
            && is_within(other, self)
    }

    /// As the file has it, with each key as `name` gives it.
    pub fn spelt(&self, name: impl Fn(Key) -> String) -> String {
        let keys = self.keys().map(name).collect::<Vec<String>>().join("+");
        match self.manner {
            Manner::Press => keys,
            Manner::Hold(USUAL_HOLD) => format!("hold {keys}"),
            Manner::Hold(seconds) => format!("hold {keys} for {seconds}"),
            Manner::Tap => format!("tap {keys}"),
            Manner::DoubleTap => format!("double tap {keys}"),
            Manner::Toggle => format!("toggle {keys}"),
        }
    }

    pub(super) fn read_all(entry: &Entry) -> Result<Vec<Self>, LineError> {
        entry.items().iter().map(Self::read).collect()
    }

    fn read(entry: &Entry) -> Result<Self, LineError> {
        if let Value::Number(_) = entry.value {
            return Key::read(entry).map(Self::from);
        }
        let words: Vec<&str> = entry.text()?.split(|letter: char| letter.is_whitespace() || letter == '_').collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let is = |word: &str, wanted: &str| word.replace('-', "").eq_ignore_ascii_case(wanted);
        let (manner, chord) = match &words[..] {
            [hold, chord @ .., until, seconds] if is(hold, "hold") && is(until, "for") => {
                let seconds =
                    seconds.trim_end_matches(['s', 'S']).parse().ok().filter(|seconds| HOLDS.contains(seconds));
                let cure = "Give 0.01 to 60 seconds, as in \"hold E for 1.5\".";
                (
                    Manner::Hold(seconds.ok_or(entry.error(&format!("is held for no time that can be used. {cure}")))?),
                    chord,
                )
            }
            [hold, chord @ ..] if is(hold, "hold") => (Manner::Hold(USUAL_HOLD), chord),
            [double, tap, chord @ ..] if is(double, "double") && is(tap, "tap") => (Manner::DoubleTap, chord),
            [double_tap, chord @ ..] if is(double_tap, "doubletap") => (Manner::DoubleTap, chord),
            [tap, chord @ ..] if is(tap, "tap") => (Manner::Tap, chord),
            [toggle, chord @ ..] if is(toggle, "toggle") => (Manner::Toggle, chord),
            chord => (Manner::Press, chord),
        };
        let chord = chord.join(" ");
        let keys =
            chord.split('+').map(|name| Key::read_name(entry, name.trim())).collect::<Result<Vec<Key>, LineError>>()?;
        let (&key, modifiers) = keys.split_last().ok_or(entry.error("names no key."))?;
        if modifiers.len() > MOST_MODIFIERS || (1..keys.len()).any(|place| keys[..place].contains(&keys[place])) {
            return Err(entry.error(&format!("has the chord \"{chord}\". Give two or three different keys.")));
        }
        if modifiers.iter().any(|modifier| modifier.is_pad() != key.is_pad()) {
            return Err(entry
                .error(&format!("has the chord \"{chord}\", which is partly on a gamepad. Keep it to one device.")));
        }
        Ok(Self { key, modifiers: std::array::from_fn(|place| modifiers.get(place).copied()), manner })
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelt(|key| key.to_string()))
    }
}
