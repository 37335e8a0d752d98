//! The player's side of the game: devices, bindings, settings, the menu and the HUD.

use crate::{
    control::{pawn_at, Cursor, PlayerController, Seat, View},
    engine::*,
    files::{decode, FileError, Table},
    input::{Action, Bindings, Bound, Devices, Hint, InputQueue, Key, Layout, RawInput},
    level::{Dropper, Project},
    math::Vec2,
    script::Tick,
    ui::{Canvas, Click, Hud, Keys, Menu, MenuOutcome, Panel, Settings, SettingsFile},
};
use fyrox::core::log::Log;
use fyrox_ui::UiContainer;
use std::path::Path;

pub(super) const BINDINGS_FILE: &str = "data/input.toml";
/// Seconds that the HUD shows the faults after the newest one.
const NOTICE_SECONDS: f64 = 20.0;

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Desk {
    pub devices: Devices,
    pub menu: Menu,
    pub canvas: Canvas,
    pub dropper: Dropper,
    shows_help: bool,
    /// In a game without the menu, the `menu` action frees the cursor until the next click.
    is_cursor_freed: bool,
    #[visit(skip)]
    pub has_hud: bool,
    #[visit(skip)]
    pub has_menu: bool,
    #[visit(skip)]
    pub is_drawn: bool,
    #[visit(skip)]
    pub wants_quit: bool,
    /// What hot reload is doing.
    #[visit(skip)]
    pub status: String,
    /// The notices that stay on the HUD until their files are mended.
    #[visit(skip)]
    pub standing_notices: Vec<String>,
    #[visit(skip)]
    pub queue: InputQueue,
    #[visit(skip)]
    pub settings: Settings,
    #[visit(skip)]
    pub settings_file: SettingsFile,
    #[visit(skip)]
    bindings: Bindings,
    #[visit(skip)]
    layout: Layout,
    /// The pawn that the layout is for.
    #[visit(skip)]
    layout_for: Option<Handle<Node>>,
    /// How many faults there were when the last one came, and when that was.
    #[visit(skip)]
    notices_seen: (usize, f64),
}

impl Desk {
    /// Reads the project's bindings, and returns what is wrong with them. A file that cannot be read changes nothing.
    pub fn load_bindings(&mut self, project: &Project) -> Vec<String> {
        let path = Path::new(BINDINGS_FILE);
        let text = project.read(path).map_err(|error| format!("{error} {}", crate::COPY_STOCK_ADVICE));
        let text = text.and_then(|bytes| {
            decode(&bytes).ok_or(FileError::new(path, "this is not a text file. Save it as text.").to_string())
        });
        match text.and_then(|text| Table::parse(&text).map_err(|error| error.in_file(path).to_string())) {
            Ok(file) => {
                let mut faults = Vec::new();
                (self.bindings, self.layout_for) = (Bindings::read(&file, &mut faults), None);
                faults.into_iter().map(|fault| fault.in_file(path).to_string()).collect()
            }
            Err(fault) => vec![fault],
        }
    }

    /// The pairs of actions that the project's bindings put on one key of this pawn, and its actions that they lack.
    pub fn conflicts(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        let Some(pawn) = pawn_at(graph, node) else { return Vec::new() };
        let layout = Layout::new(&self.bindings, &Bindings::default(), &pawn.bindings);
        let describe = |(key, first, second): (Key, &Bound, &Bound)| {
            format!(
                "{BINDINGS_FILE}: {key} is both `{}` and `{}`. Give one of them another key.",
                first.name, second.name
            )
        };
        let is_undeclared = |hint: &&Hint| hint.actions.iter().any(|&action| layout.get(action).is_none());
        let undeclared = pawn.hints().iter().filter(is_undeclared).map(|Hint { label, .. }| {
            let pawn = graph[node].name();
            format!("{BINDINGS_FILE}: \"{pawn}\" has no action for \"{label}\". Declare it under [buttons] or [axes].")
        });
        layout.conflicts(pawn.hints()).into_iter().map(describe).chain(undeclared).collect()
    }

    /// The pawn may name other bindings now.
    pub fn forget_layout(&mut self) {
        self.layout_for = None;
    }

    pub fn begin_level(&mut self) {
        (self.layout_for, self.notices_seen, self.menu.is_open) = (None, (0, 0.0), false);
    }

    /// How many times wider than a 75° view the player wants theirs.
    pub fn widening(&self) -> f32 {
        let half_height = |degrees: f32| (degrees.to_radians() / 2.0).tan();
        half_height(self.settings.field_of_view) / half_height(Settings::default().field_of_view)
    }

    /// What the cursor is doing now, whatever the pawn would like.
    pub fn cursor(&self, graph: &Graph, player: &PlayerController) -> Cursor {
        if !self.devices.has_focus || self.menu.is_open || self.is_cursor_freed {
            Cursor::Free
        } else if self.devices.is_down(&self.layout, Action::LOOK) {
            Cursor::Locked
        } else {
            player.cursor(graph)
        }
    }

    /// The degrees of mouse look that have arrived since the last tick.
    pub fn pending_look(&self, graph: &Graph, player: &PlayerController) -> Vec2 {
        let pawn = pawn_at(graph, player.pawn())
            .filter(|_| self.cursor(graph, player) == Cursor::Locked && !player.is_suspended());
        pawn.map_or(Vec2::zeros(), |pawn| self.settings.look.of_mouse(self.queue.motion(), pawn))
    }

    /// Plays the waiting input: into the menu, the HUD or the pawn.
    pub fn play(&mut self, tick: &mut Tick, player: &mut PlayerController, uis: &mut UiContainer) {
        self.devices.dead_zone = self.settings.dead_zone;
        self.devices.trigger_dead_zone = self.settings.trigger_dead_zone;
        self.devices.begin_tick(tick.dt);
        self.fit_layout(tick, player);
        // A change of pawn by a script comes before this tick's input, which is then fresh.
        player.settle_switch(&mut self.devices);
        let mut events = std::mem::take(&mut self.queue.events);
        for event in events.drain(..) {
            if self.menu.is_open {
                self.send_to_menu(event, tick, player, uis);
            } else if !self.intercept(event, tick, player, uis) {
                let is_locked =
                    player.cursor(tick.graph()) == Cursor::Locked && self.devices.has_focus && !self.is_cursor_freed;
                self.devices.apply(event, &self.layout, is_locked);
            }
        }
        self.queue.events = events;
        tick.shared.aspect = self.devices.screen.x / self.devices.screen.y;
        if self.menu.is_open {
            return;
        }
        self.shows_help ^= self.devices.was_pressed(&self.layout, Action::HELP);
        player.obey(tick, &Seat { devices: &mut self.devices, layout: &self.layout, look: self.settings.look });
        self.drop_pawn_if_asked(tick, player);
        self.fit_layout(tick, player);
        player.settle_switch(&mut self.devices);
        player.steer(tick, &mut Seat { devices: &mut self.devices, layout: &self.layout, look: self.settings.look });
    }

    /// Brings the HUD and the menu up to date.
    pub fn paint(&mut self, tick: &Tick, player: &PlayerController, view: View, uis: &mut UiContainer) {
        let panels = self.panels(tick, player, view);
        self.canvas.show(uis, self.devices.screen, panels);
    }

    pub fn panels(&mut self, tick: &Tick, player: &PlayerController, view: View) -> Vec<Panel> {
        let notices = &tick.shared.notices;
        if notices.len() != self.notices_seen.0 {
            self.notices_seen = (notices.len(), tick.time);
        }
        let is_recent = tick.time - self.notices_seen.1 < NOTICE_SECONDS;
        let mut panels = Vec::new();
        if self.menu.is_open {
            panels.push(self.menu.panel(keys(&self.layout, tick.graph(), player), &self.settings));
        } else if self.has_hud {
            let (devices, layout, droppable) = (&self.devices, &self.layout, self.dropper.chosen_name());
            panels = Hud {
                tick,
                player,
                devices,
                layout,
                view,
                droppable,
                shows_help: self.shows_help,
                has_menu: self.has_menu,
            }
            .panels();
            panels.extend(Hud::notices(
                if is_recent { notices } else { &self.standing_notices },
                &self.status,
                devices.screen,
            ));
        }
        panels
    }

    pub fn fit_layout(&mut self, tick: &mut Tick, player: &PlayerController) {
        if self.layout_for.replace(player.pawn()) != Some(player.pawn()) {
            let name = pawn_at(tick.graph(), player.pawn()).map_or("", |pawn| pawn.bindings.as_str());
            self.layout = Layout::new(&self.bindings, &self.settings.bindings, name);
            self.conflicts(tick.graph(), player.pawn()).into_iter().for_each(|conflict| tick.report(conflict));
        }
    }

    fn under_pointer(&mut self, tick: &Tick, player: &PlayerController, uis: &mut UiContainer) -> Option<Click> {
        self.paint(tick, player, player.view(), uis);
        self.canvas.click_at(uis, self.devices.pointer())
    }

    /// Takes the events that are for the menu's key, the HUD or the freed cursor.
    fn intercept(
        &mut self,
        event: RawInput,
        tick: &mut Tick,
        player: &mut PlayerController,
        uis: &mut UiContainer,
    ) -> bool {
        let key = match event {
            RawInput::Press(key) if self.devices.has_focus && !(key.is_mouse() && self.devices.is_deaf_to_clicks()) => {
                key
            }
            RawInput::PadUnplugged => {
                self.devices.release_all();
                self.is_cursor_freed = true;
                return true;
            }
            RawInput::Mouse(counts) if self.is_cursor_freed => {
                self.devices.apply(RawInput::Pointer(self.devices.pointer() + counts), &self.layout, false);
                return true;
            }
            _ => return self.is_cursor_freed && matches!(event, RawInput::Motion(_)),
        };
        if self.layout.keys(Action::MENU).contains(&key) {
            self.devices.release_all();
            self.devices.last_used_pad = key.is_pad();
            self.is_cursor_freed = !self.has_menu && !self.is_cursor_freed;
            if self.has_menu {
                self.menu.open();
            }
            return true;
        }
        let is_pointing = key.is_mouse() && self.cursor(tick.graph(), player) != Cursor::Locked;
        let click = is_pointing.then(|| self.under_pointer(tick, player, uis)).flatten();
        if let (Some(Click::Pawn(pawn)), Key::MouseLeft, true) = (click, key, player.may_switch()) {
            player.take(tick, pawn);
        }
        let was_freed = (key.is_mouse() || key.is_pad()) && std::mem::take(&mut self.is_cursor_freed);
        click.is_some() || (was_freed && key.is_mouse())
    }

    fn send_to_menu(&mut self, event: RawInput, tick: &mut Tick, player: &PlayerController, uis: &mut UiContainer) {
        match event {
            // Putting a freed cursor back must not choose the row under it.
            RawInput::Pointer(pixel) if (pixel - self.devices.pointer()).amax() < 1.0 => return,
            RawInput::Focus(_) | RawInput::Screen(_) | RawInput::Pointer(_) | RawInput::Mouse(_) => {
                self.devices.apply(event, &self.layout, false)
            }
            RawInput::Press(key) if key.is_mouse() && self.devices.is_deaf_to_clicks() => return,
            RawInput::Press(key) => self.devices.last_used_pad = key.is_pad(),
            _ => {}
        }
        let is_pointing = matches!(event, RawInput::Pointer(_) | RawInput::Mouse(_) | RawInput::Press(Key::MouseLeft));
        let click = is_pointing.then(|| self.under_pointer(tick, player, uis)).flatten();
        match self.menu.handle(event, click, keys(&self.layout, tick.graph(), player), &mut self.settings) {
            MenuOutcome::Nothing => {}
            MenuOutcome::Quit => self.wants_quit = true,
            MenuOutcome::SettingsChanged => {
                self.layout_for = None;
                self.fit_layout(tick, player);
                if let Err(error) = self.settings_file.save(&self.settings) {
                    Log::info(format!("The settings last only until the game ends, as they cannot be saved: {error}."));
                }
            }
        }
        if !self.menu.is_open {
            self.devices.release_all();
        }
    }

    fn drop_pawn_if_asked(&mut self, tick: &mut Tick, player: &mut PlayerController) {
        let was_pressed = |action: Action| player.may_switch() && self.devices.was_pressed(&self.layout, action);
        let (chooses, drops) = (was_pressed(Action::NEXT_DROP), was_pressed(Action::DROP_PAWN));
        if chooses {
            self.dropper.choose_next();
        }
        if let Some(pawn) = drops
            .then(|| self.dropper.drop_at(tick, player.sight(tick.graph(), &self.devices), player.pawn()))
            .flatten()
        {
            // It is taken in the next tick, when it has started and its keys are known.
            player.possess(pawn);
        }
    }
}

fn keys<'a>(layout: &'a Layout, graph: &'a Graph, player: &PlayerController) -> Keys<'a> {
    let pawn = pawn_at(graph, player.pawn());
    Keys { layout, hints: pawn.map_or(&[], |pawn| pawn.hints()), pawn: pawn.map_or("", |pawn| pawn.bindings.as_str()) }
}
