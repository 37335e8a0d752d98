//! Where each raw event goes: into the menu, the HUD or the devices.

use super::{house::HouseRules, local_player::LocalPlayer, menu_source::MenuSource};
use crate::{
    control::{Cursor, PlayerController},
    input::{Action, Key, RawInput},
    math::Vec2,
    script::{Errand, Slot, Tick},
    ui::{Click, MenuOutcome},
};
use fyrox_ui::UiContainer;

/// What a player's events act on.
pub(super) struct Reach<'a, 'tick> {
    /// Its node is the controller's.
    pub tick: &'a mut Tick<'tick>,
    pub controller: &'a mut PlayerController,
    pub rules: &'a HouseRules,
    pub uis: &'a mut UiContainer,
}

/// What a player has asked of the game through the menu.
#[derive(Clone, Copy, Default)]
pub(super) struct Wishes {
    pub quit: bool,
    pub save_settings: bool,
}

impl LocalPlayer {
    /// Plays the events that have come since the last tick.
    pub(super) fn take_events(&mut self, reach: &mut Reach) -> Wishes {
        self.devices.dead_zone = self.settings.dead_zone;
        self.devices.trigger_dead_zone = self.settings.trigger_dead_zone;
        self.devices.begin_tick(reach.tick.dt);
        self.fit_layout(reach.tick, reach.controller, reach.rules);
        // A change of pawn by a script comes before this tick's input, which is then fresh.
        self.settle_switch(reach.controller);
        let mut wishes = Wishes::default();
        let mut events = std::mem::take(&mut self.queue.events);
        for event in events.drain(..) {
            self.note_pad(event);
            let for_menu = match event {
                RawInput::Touch(finger, pixel) => self.touch(finger, pixel, reach),
                RawInput::Lift(finger) => self.lift(finger, reach),
                _ => {
                    self.take_event(event, reach, &mut wishes);
                    Vec::new()
                }
            };
            for event in for_menu {
                if self.menu.is_open {
                    self.send_to_menu(event, reach, &mut wishes);
                }
            }
            self.note_device(event);
        }
        self.queue.events = events;
        // A plain press has been intercepted. This is a chord, a hold or a tap.
        if self.was_pressed(Action::MENU) {
            self.press_menu_key(self.devices.last_used_pad, reach.rules);
        }
        wishes
    }

    /// Saves or loads the game, as this tick's presses ask.
    pub(super) fn save_or_load(&self, tick: &mut Tick, controller: &PlayerController) {
        let is_allowed = controller.may_save(tick) && !controller.is_suspended();
        if is_allowed && self.was_pressed(Action::QUICK_SAVE) {
            tick.ask(Errand::Save(Slot::quick()));
        }
        if is_allowed && self.was_pressed(Action::QUICK_LOAD) {
            tick.ask(Errand::Load(Slot::quick()));
        }
    }

    fn take_event(&mut self, event: RawInput, reach: &mut Reach, wishes: &mut Wishes) {
        if let RawInput::Screen(size) = event {
            self.set_window(size);
        } else if self.menu.is_open {
            self.send_to_menu(event, reach, wishes);
        } else if !self.intercept(event, reach) {
            let wants_lock = reach.controller.cursor(reach.tick.graph()) == Cursor::Locked;
            self.devices.apply(event, &self.layout, wants_lock && self.devices.has_focus && !self.is_cursor_freed);
        }
    }

    fn note_device(&mut self, event: RawInput) {
        match event {
            RawInput::Lift(_) => self.viewport.is_touched = true,
            RawInput::Press(_) => self.viewport.is_touched = false,
            RawInput::Stick(_, tilt) if tilt.norm() > self.devices.dead_zone => self.viewport.is_touched = false,
            _ => {}
        }
    }

    fn note_pad(&mut self, event: RawInput) {
        match event {
            RawInput::PadUnplugged => self.is_unplugged = self.index > 0,
            RawInput::PadPlugged | RawInput::Press(_) | RawInput::Stick(..) | RawInput::Analog(..) => {
                self.is_cursor_freed &= !std::mem::take(&mut self.is_unplugged);
            }
            _ => {}
        }
    }

    /// Takes the events that are for the menu's key, the HUD or the freed cursor.
    fn intercept(&mut self, event: RawInput, reach: &mut Reach) -> bool {
        match event {
            RawInput::Press(key) if self.devices.has_focus && !(key.is_mouse() && self.devices.is_deaf_to_clicks()) => {
                self.intercept_press(key, reach)
            }
            RawInput::PadUnplugged => {
                self.devices.release_all();
                self.is_cursor_freed = true;
                true
            }
            RawInput::Mouse(counts) if self.is_cursor_freed => {
                self.devices.apply(RawInput::Pointer(self.devices.pointer() + counts), &self.layout, false);
                true
            }
            _ => self.is_cursor_freed && matches!(event, RawInput::Motion(_)),
        }
    }

    fn intercept_press(&mut self, key: Key, reach: &mut Reach) -> bool {
        if self.layout.keys(Action::MENU).iter().any(|&stroke| stroke == key) {
            self.press_menu_key(key.is_pad(), reach.rules);
            return true;
        }
        let is_pointing = key.is_mouse() && self.cursor(reach.tick.graph(), reach.controller) != Cursor::Locked;
        let click = is_pointing.then(|| self.under(self.devices.pointer(), reach)).flatten();
        if let (Some(Click::Pawn(pawn)), Key::MouseLeft, true) = (click, key, reach.controller.may_switch()) {
            reach.controller.take(reach.tick, pawn);
        }
        let was_freed = (key.is_mouse() || key.is_pad()) && std::mem::take(&mut self.is_cursor_freed);
        click.is_some() || (was_freed && key.is_mouse())
    }

    fn press_menu_key(&mut self, is_pad: bool, rules: &HouseRules) {
        self.devices.release_all();
        self.devices.last_used_pad = is_pad;
        self.is_cursor_freed = !rules.has_menu && !self.is_cursor_freed;
        if rules.has_menu {
            self.menu.open();
        }
    }

    fn send_to_menu(&mut self, event: RawInput, reach: &mut Reach, wishes: &mut Wishes) {
        match event {
            // Putting a freed cursor back must not choose the row under it.
            RawInput::Pointer(pixel) if (pixel - self.devices.pointer()).amax() < 1.0 => return,
            RawInput::Focus(_) | RawInput::Pointer(_) | RawInput::Mouse(_) => {
                self.devices.apply(event, &self.layout, false)
            }
            RawInput::Press(key) if key.is_mouse() && self.devices.is_deaf_to_clicks() => return,
            RawInput::Press(key) => self.devices.last_used_pad = key.is_pad(),
            // It could not be closed, and would hold the others up.
            RawInput::PadUnplugged => self.menu.is_open = self.index == 0,
            _ => {}
        }
        let is_pointing = matches!(event, RawInput::Pointer(_) | RawInput::Mouse(_) | RawInput::Press(Key::MouseLeft));
        let click = is_pointing.then(|| self.under(self.devices.pointer(), reach)).flatten();
        let mut source = MenuSource::of(reach.tick, reach.controller, reach.rules);
        match self.menu.handle(event, click, source.keys(&self.layout), &mut self.settings) {
            MenuOutcome::Save => reach.tick.ask(Errand::Save(Slot::quick())),
            MenuOutcome::Load => reach.tick.ask(Errand::Load(Slot::quick())),
            MenuOutcome::Own(place) => reach.tick.board.choose(source.extras.swap_remove(place).0, reach.tick.node),
            MenuOutcome::Network(row) => {
                reach.tick.shared.standing.request = Some(self.menu.lobby.plan(row, &self.settings))
            }
            MenuOutcome::Nothing => {}
            MenuOutcome::Leave => reach.controller.claim_device(None),
            MenuOutcome::Quit => wishes.quit = true,
            MenuOutcome::SettingsChanged => {
                self.layout_for = None;
                self.fit_layout(reach.tick, reach.controller, reach.rules);
                wishes.save_settings = true;
            }
        }
        if !self.menu.is_open {
            self.devices.release_all();
        }
    }

    /// What the HUD or the menu has at a pixel.
    pub(super) fn under(&mut self, pixel: Vec2, reach: &mut Reach) -> Option<Click> {
        let panels = self.panels(reach.tick, reach.controller, reach.controller.view(), reach.rules);
        self.canvas.show(reach.uis, self.viewport, panels);
        self.canvas.click_at(reach.uis, pixel)
    }
}
