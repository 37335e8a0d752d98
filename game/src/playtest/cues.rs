//! Reading a playtest's `[[at]]` entries.

use super::{setter::fields_of, time::SECONDS};
use crate::{
    control::MOST_PLAYERS,
    files::{disk, Entry, LineError, Table},
    input::{Key, RawInput, Stick},
    math::{Vec2, Vec3},
    script::{Destination, Errand, Slot},
};
use std::{ops::RangeInclusive, path::Path};

pub(super) const PLACE: RangeInclusive<f64> = -1e6..=1e6;
pub(super) const PIXELS: RangeInclusive<f64> = 1.0..=32_768.0;
/// Along each axis, in m/s and N·s.
const MOST_LAUNCH: f64 = 5e4;
const MOST_PUSH: f64 = 5e8;
const MOST_DAMAGE: f64 = 1e9;
const TILT: RangeInclusive<f64> = -2.0..=2.0;

#[derive(Clone, Debug)]
pub(super) enum Cue {
    /// With the index of its player.
    Input(u32, RawInput),
    Possess(u32, Box<Entry>),
    Remove(Box<Entry>),
    /// One field, whose key is `node/field`.
    Set(Box<Entry>),
    /// The entry's key names the pawn.
    Launch(Box<Entry>, Vec3),
    Push(Box<Entry>, Vec3),
    Damage(Box<Entry>, f32),
    Shake(Vec3, f32),
    Errand(Box<Errand>),
    /// Whether a client's link is there.
    Connected(u32, bool),
}

/// A number of players, or a player's number.
pub(super) fn player_count(entry: &Entry) -> Result<usize, LineError> {
    let number = entry.number(f64::MIN..=f64::MAX)?;
    let is_fine = number.fract() == 0.0 && (1.0..=MOST_PLAYERS as f64).contains(&number);
    let error =
        || entry.error(&format!("is {number}, but a screen has players 1 to {MOST_PLAYERS}. Give one of those."));
    is_fine.then_some(number as usize).ok_or_else(error)
}

/// With a network, the number of one of its `clients`.
fn player_index(entry: &Entry, clients: Option<usize>) -> Result<u32, LineError> {
    let Some(clients) = clients else { return Ok(player_count(entry)? as u32 - 1) };
    let number = entry.number(f64::MIN..=f64::MAX)?;
    let error = || entry.error(&format!("is {number}, but [network] has players 1 to {clients}. Give one of those."));
    (number.fract() == 0.0 && (1.0..=clients as f64).contains(&number)).then(|| number as u32 - 1).ok_or_else(error)
}

fn finger(entry: &Entry, number: f32) -> Result<u32, LineError> {
    let error = || entry.error(&format!("names finger {number}. Number the fingers 0, 1, 2 and so on."));
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u32).ok_or_else(error)
}

/// One for each pawn that the table names.
fn shoves(entry: &Entry, most: f64, cue: fn(Box<Entry>, Vec3) -> Cue) -> Result<Vec<Cue>, LineError> {
    let read = |pawn: Entry| Ok(cue(Box::new(pawn.clone()), pawn.numbers::<3>(-most..=most)?.into()));
    fields_of(entry.table()?).into_iter().map(read).collect()
}

fn errand(key: &str, entry: &Entry, table: &Table, folder: &Path) -> Result<Errand, LineError> {
    let name = entry.text()?.trim().replace('\\', "/");
    if name.is_empty() {
        return Err(entry.error("is empty. Name a file."));
    }
    let beside = folder.join(&name);
    Ok(match key {
        "save" => Errand::Save(Slot::File(beside)),
        "load" => Errand::Load(Slot::File(beside)),
        _ => {
            let destination = Destination::new(if disk::exists(&beside) { beside } else { name.into() });
            Errand::Open(destination.at(table.read("start", Entry::text)?.unwrap_or_default()))
        }
    })
}

/// The keys of one entry take effect in the order that they are read here.
pub(super) fn read_cues(
    section: &Entry,
    (folder, clients): (&Path, Option<usize>),
    cues: &mut Vec<(f64, Cue)>,
) -> Result<(), LineError> {
    const ORDER: [&str; 29] = [
        "time",
        "player",
        "connected",
        "load",
        "start",
        "level",
        "remove",
        "set",
        "launch",
        "push",
        "damage",
        "shake",
        "possess",
        "save",
        "screen",
        "focus",
        "pointer",
        "press",
        "mouse",
        "motion",
        "wheel",
        "left_stick",
        "right_stick",
        "left_trigger",
        "right_trigger",
        "touch",
        "lift",
        "release",
        "pad",
    ];
    let table = section.table()?.allow(&ORDER)?;
    let time = table.get("time").ok_or(section.error("has no `time`. Add one like `time = 0.5`."))?.number(SECONDS)?;
    let player = table.read("player", |entry| player_index(entry, clients))?.unwrap_or(0);
    for (key, entry) in ORDER[2..].iter().filter_map(|&key| Some((key, table.get(key)?))) {
        let pair = |range: RangeInclusive<f64>| entry.numbers::<2>(range).map(Vec2::from);
        let mut add = |input: RawInput| cues.push((time, Cue::Input(player, input)));
        match key {
            "remove" | "possess" => {
                for item in entry.items() {
                    item.text()?;
                    let item = Box::new(item.clone());
                    cues.push((time, if key == "remove" { Cue::Remove(item) } else { Cue::Possess(player, item) }));
                }
            }
            "set" => cues.extend(fields_of(entry.table()?).into_iter().map(|field| (time, Cue::Set(Box::new(field))))),
            "launch" => cues.extend(shoves(entry, MOST_LAUNCH, Cue::Launch)?.into_iter().map(|cue| (time, cue))),
            "push" => cues.extend(shoves(entry, MOST_PUSH, Cue::Push)?.into_iter().map(|cue| (time, cue))),
            "damage" => {
                for victim in fields_of(entry.table()?) {
                    let amount = victim.number(-MOST_DAMAGE..=MOST_DAMAGE)? as f32;
                    cues.push((time, Cue::Damage(Box::new(victim), amount)));
                }
            }
            "shake" => {
                let shake = entry.table()?.allow(&["position", "strength"])?;
                let position =
                    shake.get("position").ok_or(entry.error("has no `position`. Add one like `[0, 0, 5]`."))?;
                let strength = shake.read("strength", |strength| strength.number(0.0..=1000.0))?.unwrap_or(1.0);
                cues.push((time, Cue::Shake(position.numbers::<3>(PLACE)?.into(), strength as f32)));
            }
            "connected" => {
                clients.ok_or(entry.error("is for a game over a network. Add a [network] table."))?;
                cues.push((time, Cue::Connected(player, entry.flag()?)));
            }
            "start" => _ = table.get("level").ok_or(entry.error("is for a change of level. Add a `level`."))?,
            "level" | "save" | "load" => cues.push((time, Cue::Errand(Box::new(errand(key, entry, table, folder)?)))),
            "screen" => add(RawInput::Screen(pair(PIXELS)?)),
            "focus" => add(RawInput::Focus(entry.flag()?)),
            "pointer" => add(RawInput::Pointer(pair(-1e9..=1e9)?)),
            "press" => Key::read_all(entry)?.into_iter().map(RawInput::Press).for_each(add),
            "release" => Key::read_all(entry)?.into_iter().map(RawInput::Release).for_each(add),
            "mouse" => add(RawInput::Mouse(pair(-1e9..=1e9)?)),
            "motion" => add(RawInput::Motion(pair(-1e9..=1e9)?)),
            "touch" => {
                let [number, x, y] = entry.numbers::<3>(PLACE)?;
                add(RawInput::Touch(finger(entry, number)?, Vec2::new(x, y)))
            }
            "lift" => add(RawInput::Lift(finger(entry, entry.number(PLACE)? as f32)?)),
            "wheel" => add(RawInput::Wheel(entry.number(PLACE)? as f32)),
            "left_stick" => add(RawInput::Stick(Stick::Left, pair(TILT)?)),
            "right_stick" => add(RawInput::Stick(Stick::Right, pair(TILT)?)),
            "left_trigger" => add(RawInput::Analog(Key::PadLeftTrigger, entry.number(0.0..=1.0)? as f32)),
            "right_trigger" => add(RawInput::Analog(Key::PadRightTrigger, entry.number(0.0..=1.0)? as f32)),
            _ => add(if entry.flag()? { RawInput::PadPlugged } else { RawInput::PadUnplugged }),
        }
    }
    Ok(())
}
