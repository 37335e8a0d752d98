//! How keys are shown to a player.

use super::panel::{Item, WHITE};
use crate::input::{Action, Key, Layout, Stroke};

/// What is printed on a key, or how people say it.
pub(super) fn key_label(key: Key) -> String {
    let short = match key {
        Key::Escape => "Esc",
        Key::ControlLeft => "Ctrl",
        Key::ShiftLeft => "Shift",
        Key::AltLeft => "Alt",
        Key::Equal => "=",
        Key::Minus => "-",
        Key::MouseLeft => "Left click",
        Key::MouseRight => "Right click",
        Key::MouseMiddle => "Middle click",
        Key::PadSouth => "A",
        Key::PadEast => "B",
        Key::PadWest => "X",
        Key::PadNorth => "Y",
        Key::PadLeftBumper => "LB",
        Key::PadRightBumper => "RB",
        Key::PadLeftTrigger => "LT",
        Key::PadRightTrigger => "RT",
        Key::PadLeftThumb => "L3",
        Key::PadRightThumb => "R3",
        Key::PadSelect => "Select",
        Key::PadStart => "Start",
        _ => "",
    };
    if !short.is_empty() {
        return short.to_owned();
    }
    let mut words = String::new();
    for letter in key.as_ref().chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
    }
    words
}

/// Names the first key of each action, on the device that was last used.
pub(super) struct KeyNames<'a> {
    pub layout: &'a Layout,
    pub is_pad: bool,
    pub has_mouse: bool,
    pub is_cursor_locked: bool,
}

impl KeyNames<'_> {
    /// Key caps and what they do, or nothing if none of the actions has a key.
    pub fn row(&self, label: &str, actions: &[Action]) -> Option<Item> {
        let mut caps: Vec<String> = actions.iter().flat_map(|&action| self.caps(action)).collect();
        caps.dedup();
        let caps: Vec<Item> = caps.into_iter().map(|cap| Item::Chip(cap, 13.0, false)).collect();
        (!caps.is_empty())
            .then(|| Item::Row(vec![Item::Row(caps).cell(104.0), Item::Text(label.to_owned(), 14.0, WHITE)]))
    }

    pub fn first(&self, keys: &[Stroke]) -> Option<String> {
        let label = keys.iter().find(|key| key.is_pad() == self.is_pad)?.spelt(key_label);
        Some(label.find("stick").map_or(label.clone(), |at| label[..at + 5].to_owned()))
    }

    pub fn caps(&self, action: Action) -> Vec<String> {
        let bound = self.layout.get(action);
        let own = bound
            .into_iter()
            .flat_map(|bound| [&bound.keys.negative, &bound.keys.positive])
            .filter_map(|keys| self.first(keys));
        match action {
            Action::LOOK if self.is_pad => self.caps(Action::LOOK_LEFT),
            Action::LOOK if !self.has_mouse => {
                [Action::LOOK_LEFT, Action::LOOK_RIGHT].into_iter().flat_map(|way| self.caps(way)).collect()
            }
            Action::LOOK if self.is_cursor_locked => vec!["Mouse".to_owned()],
            Action::LOOK | Action::PAN => own.map(|cap| cap.replace("click", "drag")).collect(),
            Action::ZOOM_IN | Action::ZOOM_OUT if !self.is_pad && self.has_mouse => vec!["Wheel".to_owned()],
            _ => own.collect(),
        }
    }
}
