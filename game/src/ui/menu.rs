//! The pause menu. It reads raw input, so no rebinding can lock a player out of it.

use super::{
    lobby::{Lobby, LobbyRow},
    menu_rows::{adjust, conflict, describe, rebind, Keys, Row},
    panel::{lowness_of, Item, ACCENT, ALARM, DIM, WHITE},
    settings::TOGGLES,
    Click, Panel, Settings,
};
use crate::{
    camera::Viewport,
    engine::*,
    input::{is_hinted, Action, Key, RawInput, Stick},
};

const VISIBLE_ROWS: usize = 16;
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
    /// To host, to join or to play alone.
    Network(LobbyRow),
    Leave,
    Quit,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Menu {
    pub is_open: bool,
    shows_keys: bool,
    shows_lobby: bool,
    #[visit(skip)]
    pub lobby: Lobby,
    row: u32,
    /// The row that is scrolled to the middle, while the pointer picks another. The list must hold still under that.
    held_row: Option<u32>,
    awaits_key: bool,
    stick_is_tilted: bool,
    /// The part of a notch that a touchpad has scrolled since the last row.
    scrolled: f32,
}

impl Menu {
    pub fn awaits_key(&self) -> bool {
        self.awaits_key
    }

    pub fn open(&mut self) {
        *self =
            Self { is_open: true, stick_is_tilted: true, lobby: std::mem::take(&mut self.lobby), ..Self::default() };
        self.lobby.is_typing = false;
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
        if let (&Row::Lobby(row), true) = (&rows[self.row as usize], self.lobby.is_typing) {
            return self.type_in(row, event, settings);
        }
        if let RawInput::Wheel(notches) = event {
            self.scroll(notches, rows.len());
            return MenuOutcome::Nothing;
        }
        let Some(key) = self.key_of(event) else {
            if let (RawInput::Pointer(_) | RawInput::Mouse(_), Some(Click::Row(row, _)), false) =
                (event, click, self.awaits_key || self.shows_keys)
            {
                self.point_at(row);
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
        self.held_row = self.held_row.filter(|_| key == Key::MouseLeft);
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
                self.point_at(row);
                return self.choose(&rows[row], way, settings);
            }
            (Key::Escape | Key::PadEast, _) if self.shows_keys || self.shows_lobby => {
                return self.choose(&Row::Back, 1, settings)
            }
            (Key::Escape | Key::PadEast | Key::PadStart, _) | (Key::MouseLeft, None) => self.is_open = false,
            _ if keys.layout.keys(Action::MENU).iter().any(|&stroke| stroke == key) => self.is_open = false,
            _ => {}
        }
        MenuOutcome::Nothing
    }

    pub fn panel(&self, keys: Keys, settings: &Settings, viewport: Viewport) -> Panel {
        let (size, spare_rows) = if viewport.is_touched { (19.0, 2) } else { (15.0, 4) };
        let visible = VISIBLE_ROWS.min(((VISIBLE_ROWS + spare_rows) as f32 * lowness_of(viewport)) as usize).max(3);
        let rows = self.rows(keys);
        let first = (self.held_row.unwrap_or(self.row) as usize)
            .saturating_sub(visible / 2)
            .min(rows.len().saturating_sub(visible));
        let title = match (self.shows_keys, self.shows_lobby, &keys.situation.company) {
            (true, ..) => "Keys",
            (_, true, _) => "Play together",
            (.., Some(_)) => "The game goes on",
            (.., None) => "Paused",
        };
        let mut lines = vec![Item::Text(title.to_owned(), 24.0, ACCENT)];
        for (index, row) in rows.iter().enumerate().skip(first).take(visible) {
            let is_chosen = index == self.row as usize;
            let (label, value) = match row {
                Row::Lobby(row) => self.lobby.describe(*row, keys.situation, settings),
                _ => describe(row, keys, settings),
            };
            let arrow = |sign: &str, way: i32| Item::Chip(sign.to_owned(), size, false).button(Click::Row(index, way));
            let mut items = vec![Item::Chip(label, size, is_chosen).cell(190.0)];
            match (row, value) {
                (Row::Binding { .. }, _) if is_chosen && self.awaits_key => {
                    items.push(Item::text("Press a key, or Esc to keep it", ACCENT))
                }
                (Row::Binding { action, .. }, Some(value)) => {
                    items.push(Item::text(value, WHITE).cell(290.0));
                    items.extend(conflict(keys, *action).map(|conflict| Item::text(conflict, ALARM)));
                }
                (Row::Lobby(_), Some(text)) if is_chosen && self.lobby.is_typing => {
                    items.push(Item::text(text + "_", ACCENT))
                }
                (Row::Lobby(_), Some(text)) => items.push(Item::text(text, WHITE).cell(200.0)),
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
        if self.shows_lobby {
            return [Back]
                .into_iter()
                .chain(super::lobby::Lobby::rows(keys.situation).into_iter().map(Lobby))
                .collect();
        }
        if !self.shows_keys {
            let mut rows = vec![Resume, Sensitivity, Invert, FieldOfView, Volume, Graphics, FullScreen, Keys, Shake];
            let is_used = |&place: &usize| is_hinted(keys.situation.hints, TOGGLES[place].action);
            rows.extend((0..TOGGLES.len()).filter(is_used).map(Toggle));
            rows.extend((keys.situation.players == 2).then_some(Split));
            rows.extend([Save, Load].into_iter().filter(|_| keys.situation.allows_saving));
            rows.extend((0..keys.extras.len()).map(Own).chain(keys.situation.offers_network.then_some(Together)));
            rows.push(if keys.situation.may_leave { Leave } else { Quit });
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
            self.held_row = None;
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

    fn type_in(&mut self, row: LobbyRow, event: RawInput, settings: &mut Settings) -> MenuOutcome {
        use Key::{Enter, Escape, MouseLeft, NumpadEnter, Tab};
        match event {
            RawInput::Text(letter) => self.lobby.type_in(row, letter, settings),
            RawInput::Press(key) if key.is_pad() || [Enter, NumpadEnter, Escape, Tab, MouseLeft].contains(&key) => {
                self.lobby.is_typing = false;
                return MenuOutcome::SettingsChanged;
            }
            _ => {}
        }
        MenuOutcome::Nothing
    }

    fn point_at(&mut self, row: usize) {
        self.held_row.get_or_insert(self.row);
        self.row = row as u32;
    }

    fn close_with(&mut self, outcome: MenuOutcome) -> MenuOutcome {
        self.is_open = false;
        outcome
    }

    fn choose(&mut self, row: &Row, way: i32, settings: &mut Settings) -> MenuOutcome {
        match row {
            Row::Resume => self.is_open = false,
            Row::Keys | Row::Together | Row::Back => {
                self.row = if self.shows_keys { KEYS_ROW } else { 0 };
                self.held_row = None;
                self.shows_keys = *row == Row::Keys;
                self.shows_lobby = *row == Row::Together;
            }
            Row::Lobby(LobbyRow::Name | LobbyRow::Address | LobbyRow::Password) => self.lobby.is_typing = true,
            Row::Lobby(LobbyRow::Player(_)) => {}
            Row::Lobby(LobbyRow::Connection) => {
                settings.show_connection ^= true;
                return MenuOutcome::SettingsChanged;
            }
            Row::Lobby(row) => return self.close_with(MenuOutcome::Network(*row)),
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
