//! The pause menu. It reads raw input, so no rebinding can lock a player out of it.

use super::{
    menu_rows::{adjust, conflict, describe, rebind, Keys, Row},
    panel::{lowness_of, Item, ACCENT, ALARM, DIM, WHITE},
    Click, Panel, Settings,
};
use crate::{
    camera::Viewport,
    engine::*,
    input::{Action, Key, RawInput, Stick},
};

const VISIBLE_ROWS: usize = 14;
/// Where the first page has the row that leads to the keys.
const KEYS_ROW: u32 = 7;
/// Fractions that add up to a notch may fall short of it by so much.
const NOTCH_ROUNDING: f32 = 1e-3;

/// What the game must do after an input to the menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MenuOutcome {
    Nothing,
    SettingsChanged,
    Save,
    Load,
    /// A game's own row, by its place among those.
    Own(usize),
    Leave,
    Quit,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Menu {
    pub is_open: bool,
    shows_keys: bool,
    row: u32,
    awaits_key: bool,
    stick_is_tilted: bool,
    /// The part of a notch that a touchpad has scrolled since the last row.
    scrolled: f32,
}

impl Menu {
    pub fn open(&mut self) {
        *self = Self { is_open: true, stick_is_tilted: true, ..Self::default() };
    }

    /// `click` is what is under the pointer.
    pub fn handle(
        &mut self,
        event: RawInput,
        click: Option<Click>,
        keys: Keys,
        settings: &mut Settings,
    ) -> MenuOutcome {
        let rows = self.rows(keys);
        self.row = self.row.min(rows.len() as u32 - 1);
        if let RawInput::Wheel(notches) = event {
            self.scroll(notches, rows.len());
            return MenuOutcome::Nothing;
        }
        let Some(key) = self.key_of(event) else {
            if let (RawInput::Pointer(_) | RawInput::Mouse(_), Some(Click::Row(row, _)), false) =
                (event, click, self.awaits_key || self.shows_keys)
            {
                self.row = row as u32;
            }
            return MenuOutcome::Nothing;
        };
        if std::mem::take(&mut self.awaits_key) {
            if let (Row::Binding { action, is_negative }, false) = (&rows[self.row as usize], key == Key::Escape) {
                rebind(settings, keys, *action, *is_negative, key);
                return MenuOutcome::SettingsChanged;
            }
            return MenuOutcome::Nothing;
        }
        let step = |by: usize| ((self.row as usize + by) % rows.len()) as u32;
        match (key, click) {
            (Key::ArrowUp | Key::W | Key::PadUp | Key::LeftStickUp, _) => self.row = step(rows.len() - 1),
            (Key::ArrowDown | Key::S | Key::PadDown | Key::LeftStickDown, _) => self.row = step(1),
            (Key::ArrowLeft | Key::A | Key::PadLeft | Key::LeftStickLeft, _) => {
                return change(&rows[self.row as usize], -1, settings)
            }
            (Key::ArrowRight | Key::D | Key::PadRight | Key::LeftStickRight, _) => {
                return change(&rows[self.row as usize], 1, settings)
            }
            (Key::Enter | Key::NumpadEnter | Key::Space | Key::PadSouth, _) => {
                return self.choose(&rows[self.row as usize], 1, settings)
            }
            (Key::MouseLeft, Some(Click::Row(row, way))) if row < rows.len() => {
                self.row = row as u32;
                return self.choose(&rows[row], way, settings);
            }
            (Key::Escape | Key::PadEast, _) if self.shows_keys => return self.choose(&Row::Back, 1, settings),
            (Key::Escape | Key::PadEast | Key::PadStart, _) | (Key::MouseLeft, None) => self.is_open = false,
            _ if keys.layout.keys(Action::MENU).contains(&key) => self.is_open = false,
            _ => {}
        }
        MenuOutcome::Nothing
    }

    pub fn panel(&self, keys: Keys, settings: &Settings, viewport: Viewport) -> Panel {
        let visible = VISIBLE_ROWS.min(((VISIBLE_ROWS + 6) as f32 * lowness_of(viewport)) as usize).max(3);
        let rows = self.rows(keys);
        let first = (self.row as usize).saturating_sub(visible / 2).min(rows.len().saturating_sub(visible));
        let mut lines = vec![Item::Text(if self.shows_keys { "Keys" } else { "Paused" }.to_owned(), 24.0, ACCENT)];
        for (index, row) in rows.iter().enumerate().skip(first).take(visible) {
            let is_chosen = index == self.row as usize;
            let (label, value) = describe(row, keys, settings);
            let arrow = |sign: &str, way: i32| Item::Chip(sign.to_owned(), 15.0, false).button(Click::Row(index, way));
            let mut items = vec![Item::Chip(label, 15.0, is_chosen).cell(190.0)];
            match (row, value) {
                (Row::Binding { .. }, _) if is_chosen && self.awaits_key => {
                    items.push(Item::text("Press a key, or Esc to keep it", ACCENT))
                }
                (Row::Binding { action, .. }, Some(value)) => {
                    items.push(Item::text(value, WHITE).cell(290.0));
                    items.extend(conflict(keys, *action).map(|conflict| Item::text(conflict, ALARM)));
                }
                (_, Some(value)) => items.extend([arrow("<", -1), Item::text(value, WHITE).cell(64.0), arrow(">", 1)]),
                (_, None) => {}
            }
            lines.push(Item::Row(items).button(Click::Row(index, 1)));
        }
        if rows.len() > visible {
            lines.push(Item::Text(format!("{} of {}. Scroll for more.", self.row + 1, rows.len()), 13.0, DIM));
        }
        Panel::centred(Item::Column(lines).card().button(Click::Nothing))
    }

    fn rows(&self, keys: Keys) -> Vec<Row> {
        use Row::*;
        if !self.shows_keys {
            let mut rows = vec![Resume, Sensitivity, Invert, FieldOfView, Volume, Graphics, FullScreen, Keys];
            rows.extend((keys.situation.players == 2).then_some(Split));
            rows.extend([Save, Load].into_iter().filter(|_| keys.situation.allows_saving));
            rows.extend((0..keys.extras.len()).map(Own).chain([if keys.situation.may_leave { Leave } else { Quit }]));
            return rows;
        }
        let mut rows = vec![Back, Defaults];
        for bound in keys.layout.actions.iter().filter(|bound| bound.applies_to(keys.situation.hints)) {
            let ways = if bound.keys.negative.is_empty() { &[false][..] } else { &[false, true] };
            rows.extend(ways.iter().map(|&is_negative| Binding { action: bound.action, is_negative }));
        }
        rows
    }

    /// A row for each whole notch. It stops at the ends, as a touchpad goes on scrolling after the fingers lift.
    fn scroll(&mut self, notches: f32, rows: usize) {
        if notches * self.scrolled < 0.0 {
            self.scrolled = 0.0;
        }
        self.scrolled += notches;
        let whole = (self.scrolled + NOTCH_ROUNDING.copysign(self.scrolled)).trunc();
        self.scrolled -= whole;
        if whole != 0.0 && !std::mem::take(&mut self.awaits_key) {
            self.row = (self.row as f32 - whole).clamp(0.0, (rows - 1) as f32) as u32;
        }
    }

    /// The key that an event amounts to: a tilt of a stick is one press.
    fn key_of(&mut self, event: RawInput) -> Option<Key> {
        match event {
            RawInput::Press(key) => Some(key),
            RawInput::Analog(key, value) => (value > 0.5 && self.awaits_key).then_some(key),
            RawInput::Stick(stick, tilt) if stick == Stick::Left || self.awaits_key => {
                let is_fresh = tilt.norm() > 0.6 && !self.stick_is_tilted;
                self.stick_is_tilted = tilt.norm() > 0.6 || (self.stick_is_tilted && tilt.norm() > 0.3);
                let way = [tilt.y, -tilt.y, -tilt.x, tilt.x].into_iter().position(|part| part == tilt.amax())?;
                is_fresh.then_some(stick.keys()[way])
            }
            _ => None,
        }
    }

    fn close_with(&mut self, outcome: MenuOutcome) -> MenuOutcome {
        self.is_open = false;
        outcome
    }

    fn choose(&mut self, row: &Row, way: i32, settings: &mut Settings) -> MenuOutcome {
        match row {
            Row::Resume => self.is_open = false,
            Row::Keys => *self = Self { shows_keys: true, row: 0, ..*self },
            Row::Back => *self = Self { shows_keys: false, row: KEYS_ROW, ..*self },
            Row::Binding { .. } => self.awaits_key = true,
            Row::Quit => return MenuOutcome::Quit,
            Row::Leave => return self.close_with(MenuOutcome::Leave),
            Row::Save => return self.close_with(MenuOutcome::Save),
            Row::Load => return self.close_with(MenuOutcome::Load),
            Row::Own(place) => return self.close_with(MenuOutcome::Own(*place)),
            Row::Defaults => {
                settings.bindings = Default::default();
                return MenuOutcome::SettingsChanged;
            }
            _ => return change(row, way, settings),
        }
        MenuOutcome::Nothing
    }
}

fn change(row: &Row, way: i32, settings: &mut Settings) -> MenuOutcome {
    adjust(row, way, settings).map_or(MenuOutcome::Nothing, |()| MenuOutcome::SettingsChanged)
}
