use super::{house::HouseRules, local_player::LocalPlayer, screen::NoticeBoard, situation::is_hinted_in_scene};
use crate::{
    camera::Watcher,
    control::{PlayerController, View},
    engine::*,
    input::{Device, PadEvent, Pads, RawInput, UnknownActions},
    level::Project,
    nodes,
    script::Tick,
    ui::{Curtain, Panel, Settings},
};
use fyrox::asset::manager::ResourceManager;
use fyrox_ui::UiContainer;

const MOST_PLAYERS: usize = 4;

/// Everyone who plays at this machine.
#[derive(SmartDefault, Visit)]
#[visit(optional)]
pub(crate) struct LocalPlayers {
    /// Never empty.
    #[default(vec![LocalPlayer::default()])]
    pub(super) list: Vec<LocalPlayer>,
    #[visit(skip)]
    pub rules: HouseRules,
    #[visit(skip)]
    pub board: NoticeBoard,
    #[visit(skip)]
    pub curtain: Option<Curtain>,
    #[visit(skip)]
    pub wants_quit: bool,
    #[visit(skip)]
    pub(super) unknown_actions: UnknownActions,
}

impl LocalPlayers {
    pub fn first(&self) -> &LocalPlayer {
        &self.list[0]
    }

    pub fn first_mut(&mut self) -> &mut LocalPlayer {
        &mut self.list[0]
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn is_any_in_menu(&self) -> bool {
        self.list.iter().any(|player| player.menu.is_open)
    }

    /// Passes an event to the player whose device it is from. What befalls the window is for them all.
    pub fn hear(&mut self, device: Device, event: RawInput) {
        match event {
            RawInput::Focus(_) | RawInput::Screen(_) => {
                self.list.iter_mut().for_each(|player| player.queue.push(event))
            }
            _ => self.owner_of(device).queue.push(event),
        }
    }

    /// The same for a real pad, of which the first player may have several. Call [`Self::hear_sticks`] after the last.
    pub fn hear_pad(&mut self, pad: u32, event: PadEvent) {
        let LocalPlayer { pads, queue, .. } = self.owner_of(Device::Pad(pad));
        pads.handle(pad as usize, event, &mut |input| queue.push(input));
    }

    pub fn hear_sticks(&mut self) {
        for LocalPlayer { pads, queue, .. } in &mut self.list {
            pads.tell_sticks(&mut |input| queue.push(input));
        }
    }

    pub fn drop_events(&mut self) {
        self.list.iter_mut().for_each(|player| player.queue.events.clear());
    }

    pub fn drop_events_but(&mut self, is_kept: impl Fn(&RawInput) -> bool) {
        self.list.iter_mut().for_each(|player| player.queue.events.retain(&is_kept));
    }

    pub fn give_settings(&mut self, settings: &Settings) {
        self.list.iter_mut().for_each(|player| player.settings = settings.clone());
    }

    pub fn list_droppable_pawns(&mut self, resources: &ResourceManager) {
        self.list.iter_mut().for_each(|player| player.dropper.list(resources));
    }

    /// Returns what is wrong with them.
    pub fn load_bindings(&mut self, project: &Project) -> Vec<String> {
        self.forget_layouts();
        self.unknown_actions.tell_afresh();
        self.rules.load_bindings(project)
    }

    /// The pawns may name other bindings now.
    pub fn forget_layouts(&mut self) {
        self.list.iter_mut().for_each(|player| player.layout_for = None);
    }

    pub fn begin_level(&mut self) {
        self.forget_layouts();
        self.board.begin_level();
        self.unknown_actions.tell_afresh();
        for player in &mut self.list {
            player.menu.is_open = false;
            player.controller = Handle::NONE;
            player.keys_held_for = Handle::NONE;
        }
    }

    /// Gives each controller that has claimed a device a player, and each player the bindings of their pawn.
    pub fn take_seats(&mut self, tick: &mut Tick, first_controller: Handle<Node>, uis: &mut UiContainer) {
        self.list[0].controller = first_controller;
        self.dismiss_leavers(tick, uis);
        let is_newcomer = |&(node, controller): &(Handle<Node>, &PlayerController)| {
            controller.device().is_some() && self.list.iter().all(|player| player.controller != node)
        };
        let newcomers: Vec<Handle<Node>> = tick.all().filter(is_newcomer).map(|(node, _)| node).collect();
        for node in newcomers {
            tick.with_script(node, |controller: &mut PlayerController, tick| self.admit(tick, controller));
        }
        for (place, player) in self.list.iter_mut().enumerate() {
            tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
                controller.set_player(Some(place as u32));
                player.fit_layout(tick, controller, &self.rules);
            });
        }
    }

    /// What the player behind a controller adds to its view.
    pub fn watcher_of(&self, controller: Handle<Node>) -> Watcher {
        self.list.iter().find(|player| player.controller == controller).map(LocalPlayer::watcher).unwrap_or_default()
    }

    pub fn end_tick(&mut self, tick: &mut Tick) {
        self.list.iter_mut().for_each(|player| player.looked_from = None);
        let faults = self.unknown_actions.review(&self.list[0].layout, |action| is_hinted_in_scene(tick, action));
        faults.into_iter().for_each(|fault| tick.report(fault));
    }

    /// Brings the HUD and the menus up to date, for a frame that has this view.
    pub fn paint(&mut self, tick: &mut Tick, view: View, uis: &mut UiContainer) {
        for place in 0..self.list.len() {
            let panels = self.panels(tick, place, view);
            let player = &mut self.list[place];
            player.canvas.show(uis, player.devices.screen, panels);
        }
    }

    /// What the player at this place in the list has on the screen.
    pub fn panels(&mut self, tick: &mut Tick, place: usize, view: View) -> Vec<Panel> {
        if let Some(curtain) = self.curtain {
            return if place == 0 { curtain.panels() } else { Vec::new() };
        }
        let player = &self.list[place];
        let own = tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
            player.panels(tick, controller, view, &self.rules)
        });
        let notices = self.board.panel(tick, player.devices.screen);
        let shows_notices = place == 0 && self.rules.has_hud && !player.menu.is_open;
        own.into_iter().flatten().chain(notices.filter(|_| shows_notices)).collect()
    }

    fn owner_of(&mut self, device: Device) -> &mut LocalPlayer {
        let place = self.list.iter().position(|player| player.device == Some(device));
        &mut self.list[place.unwrap_or(0)]
    }

    fn dismiss_leavers(&mut self, tick: &mut Tick, uis: &mut UiContainer) {
        let graph = &mut tick.scene.graph;
        for place in (1..self.list.len()).rev() {
            let LocalPlayer { controller: node, device, .. } = self.list[place];
            let is_live = nodes::is_live(graph, node);
            let controller = graph.try_get_script_of_mut::<PlayerController>(node).ok();
            if !is_live || controller.as_ref().is_none_or(|controller| controller.device() != device) {
                controller.into_iter().for_each(|controller| controller.set_player(None));
                self.list.remove(place).canvas.close(uis);
            }
        }
    }

    fn admit(&mut self, tick: &mut Tick, controller: &mut PlayerController) {
        if let Some(cause) = self.objection(controller.device()) {
            controller.claim_device(None);
            return tick.report(format!("PlayerController \"{}\": {cause}", nodes::name(tick.graph(), tick.node)));
        }
        let first = &mut self.list[0];
        // It would never hear the device let go of what it holds.
        first.devices.release_all();
        first.pads = Pads::default();
        let mut player = LocalPlayer { controller: tick.node, device: controller.device(), ..LocalPlayer::default() };
        player.settings = first.settings.clone();
        player.devices.screen = first.devices.screen;
        player.dropper.list(tick.resources);
        self.list.push(player);
    }

    fn objection(&self, device: Option<Device>) -> Option<String> {
        if self.list.len() == MOST_PLAYERS {
            return Some(format!("there are {MOST_PLAYERS} players already. Let one of them go first."));
        }
        let is_taken = self.list.iter().any(|player| player.device == device);
        device.filter(|_| is_taken).map(|device| format!("another player has {device:?}. Claim a device that is free."))
    }
}
