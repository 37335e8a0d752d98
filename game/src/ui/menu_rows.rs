//! What each row of the menu says, and what it changes.

use super::{
    keys::key_label,
    lobby::LobbyRow,
    settings::{FIELD_OF_VIEW, SENSITIVITY, SHAKE, TOGGLES},
    Quality, Settings,
};
use crate::{
    files::plain_name,
    input::{Action, Binding, Clash, Key, Layout, Manner, Situation, Stroke},
};
use std::ops::RangeInclusive;
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    Resume,
    Sensitivity,
    Invert,
    FieldOfView,
    Volume,
    Graphics,
    FullScreen,
    Keys,
    Shake,
    /// By its place in `TOGGLES`.
    Toggle(usize),
    Split,
    Together,
    Lobby(LobbyRow),
    Save,
    Load,
    /// A game's own, by its place among those.
    Own(usize),
    Leave,
    Quit,
    Back,
    Defaults,
    /// An action's keys. An axis has a row for each of its ways.
    Binding {
        action: Action,
        is_negative: bool,
    },
}

/// The names and labels of a game's own rows.
pub(crate) type Extras = Vec<(String, String)>;

/// What the menu offers: the present pawn's keys, and the game's own rows.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub layout: &'a Layout,
    pub situation: &'a Situation,
    pub pawn: &'a str,
    pub extras: &'a Extras,
}

/// `None` if the row has nothing to change.
pub(super) fn adjust(row: &Row, way: i32, settings: &mut Settings) -> Option<()> {
    let nudge = |value: &mut f32, step: f64, range: RangeInclusive<f64>| {
        *value =
            (((f64::from(*value) / step).round() + f64::from(way)) * step).clamp(*range.start(), *range.end()) as f32;
    };
    match row {
        Row::Sensitivity => nudge(&mut settings.look.degrees_per_count, 0.025, 0.025..=*SENSITIVITY.end()),
        Row::FieldOfView => nudge(&mut settings.field_of_view, 5.0, FIELD_OF_VIEW),
        Row::Volume => nudge(&mut settings.volume, 0.1, 0.0..=1.0),
        Row::Shake => nudge(&mut settings.shake, 0.25, SHAKE),
        Row::Toggle(place) => settings.toggles[*place] ^= true,
        Row::Invert => settings.look.invert ^= true,
        Row::FullScreen => settings.full_screen ^= true,
        Row::Split => settings.side_by_side ^= true,
        Row::Graphics => {
            settings.quality =
                Quality::VARIANTS[(settings.quality as i32 + way).rem_euclid(Quality::VARIANTS.len() as i32) as usize]
        }
        _ => return None,
    }
    Some(())
}

pub(super) fn describe(row: &Row, keys: Keys, settings: &Settings) -> (String, Option<String>) {
    let switch = |is_on: bool| Some(if is_on { "on" } else { "off" }.to_owned());
    let (label, value) = match row {
        Row::Resume => ("Resume", None),
        Row::Sensitivity => ("Sensitivity", Some(format!("{:.3}", settings.look.degrees_per_count))),
        Row::Invert => ("Invert look", switch(settings.look.invert)),
        Row::FieldOfView => ("Field of view", Some(format!("{:.0}°", settings.field_of_view))),
        Row::Volume => ("Volume", Some(format!("{:.0}%", settings.volume * 100.0))),
        Row::Graphics => ("Graphics", Some(settings.quality.to_string())),
        Row::FullScreen => ("Full screen", switch(settings.full_screen)),
        Row::Keys => ("Keys", None),
        Row::Shake => ("Camera shake", Some(format!("{:.0}%", settings.shake * 100.0))),
        Row::Toggle(place) => {
            (TOGGLES[*place].label, Some(if settings.toggles[*place] { "toggle" } else { "hold" }.to_owned()))
        }
        Row::Split => ("Side by side", switch(settings.side_by_side)),
        Row::Together | Row::Lobby(_) => ("Play together", None),
        Row::Leave => ("Leave the game", None),
        Row::Save => ("Save game", None),
        Row::Load => ("Load game", None),
        Row::Own(place) => (keys.extras[*place].1.as_str(), None),
        Row::Quit => ("Quit", None),
        Row::Back => ("Back", None),
        Row::Defaults => ("Reset to the defaults", None),
        Row::Binding { action, is_negative } => {
            let Some(bound) = keys.layout.get(*action) else { return Default::default() };
            let way = if *is_negative { " (other way)" } else { "" };
            let named = |key: Key| {
                format!("{}{}", if key.is_pad() && key_label(key).len() < 3 { "Pad " } else { "" }, key_label(key))
            };
            let strokes: Vec<String> = bound.keys.way(*is_negative).iter().map(|stroke| stroke.spelt(named)).collect();
            return (bound.title() + way, Some(strokes.join(", ")));
        }
    };
    (label.to_owned(), value)
}

pub(super) fn conflict(keys: Keys, action: Action) -> Option<String> {
    keys.layout.clashes(keys.situation).into_iter().find_map(|Clash { key, first, second }| {
        let other = [(first, second), (second, first)].into_iter().find(|(own, _)| own.action == action)?.1;
        Some(format!("{} is also {}", key.spelt(key_label), other.title()))
    })
}

/// A key is changed for every pawn. A gamepad's button is changed for this pawn, as each has its own layout.
pub(super) fn rebind(settings: &mut Settings, keys: Keys, action: Action, is_negative: bool, key: Key) {
    let Some(bound) = keys.layout.get(action) else { return };
    let on_same_device =
        |is_negative: bool| bound.keys.way(is_negative).iter().copied().filter(|old| old.is_pad() == key.is_pad());
    // The new key is pressed as the old one was, but a toggle that is the player's own choice is kept apart.
    let is_own_toggle = TOGGLES.iter().zip(settings.toggles).any(|(toggle, is_on)| is_on && toggle.action == action);
    let manner = on_same_device(is_negative).next().map(|old| old.manner);
    let mut stroke = Stroke::from(key);
    stroke.manner = manner.filter(|&manner| manner != Manner::Toggle || !is_own_toggle).unwrap_or_default();
    let change = match is_negative {
        true => Binding { positive: on_same_device(false).collect(), negative: vec![stroke] },
        false => Binding { positive: vec![stroke], negative: on_same_device(true).collect() },
    };
    let is_for_pawn = key.is_pad() && !action.is_for_every_pawn() && !keys.pawn.trim().is_empty();
    let section = if is_for_pawn {
        settings.bindings.pawns.entry(plain_name(keys.pawn)).or_default()
    } else {
        &mut settings.bindings.common
    };
    section.entry(bound.name.clone()).or_default().replace_with(&change);
}
