//! Who plays, and with which controller. People outlast scenes, so in a new one each finds a controller or gets one.

use super::{local_player::LocalPlayer, LocalPlayers};
use crate::{
    control::{add_companion, announce, unseat, PlayerController, MOST_PLAYERS},
    engine::*,
    input::{Device, Pads},
    nodes,
    script::{EventKind, PlayerJoined, PlayerLeft, Side, Tick},
};
use fyrox_ui::UiContainer;

impl LocalPlayers {
    /// Has so many begin the game.
    pub fn gather(&mut self, count: usize) {
        (1..count as u32).for_each(|index| self.add_player(index, Device::FreePad, Handle::NONE));
    }

    /// These are plugged in already.
    pub fn find_pads(&mut self, pads: impl Iterator<Item = u32>) {
        pads.for_each(|pad| self.rack.plug(pad));
    }

    /// The controllers may be others now.
    pub fn leave_seats(&mut self) {
        self.list.iter_mut().for_each(|player| player.controller = Handle::NONE);
    }

    /// Brings the players and the controllers into step. Returns whether it has added a controller.
    pub fn take_seats(&mut self, tick: &mut Tick, first: Handle<Node>, uis: &mut UiContainer) -> bool {
        self.list[0].controller = first;
        let Ok(rules) = tick.graph().try_get_script_of::<PlayerController>(first) else { return false };
        let is_alone = tick.shared.standing.side == Side::Alone;
        self.is_open_to_joiners =
            self.rules.allows_joining && self.rules.most_players > 1 && *rules.allow_joining && is_alone;
        self.dismiss_leavers(tick, uis);
        let has_added = self.find_controllers(tick, first);
        self.admit_newcomers(tick);
        self.share_out_devices();
        if std::mem::take(&mut self.has_turned_one_away) {
            tick.hud().message(&format!("The game is full: it has {} players", self.list.len()));
        }
        let count = self.list.len();
        tick.shared.views = count;
        for (place, player) in self.list.iter_mut().enumerate() {
            player.viewport.arrange(place, count, player.settings.side_by_side);
            player.devices.screen = player.viewport.size();
            tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
                player.sit(tick, controller);
                player.fit_layout(tick, controller, &self.rules);
            });
        }
        has_added
    }

    /// Someone asks to join. Returns whether the game lets players do so, even if it is full.
    pub(super) fn knock(&mut self, index: Option<u32>, device: Device) -> bool {
        match self.free_index(index) {
            _ if !self.is_open_to_joiners => return false,
            Some(index) => {
                self.add_player(index, device, Handle::NONE);
                self.list.iter_mut().for_each(|player| player.has_knocked |= player.index == index);
            }
            None => self.has_turned_one_away = true,
        }
        true
    }

    pub(super) fn hand_device(&mut self, place: usize, device: Device) {
        if device != Device::FreePad {
            // The first player would never hear the device let go of what it holds.
            self.list[0].let_go_of(device);
        }
        let player = &mut self.list[place];
        player.device = Some(device);
        player.pads = Pads::default();
        player.devices.last_used_pad = matches!(device, Device::Pad(_) | Device::FreePad);
        player.layout_for = None;
    }

    fn add_player(&mut self, index: u32, device: Device, controller: Handle<Node>) {
        let first = &self.list[0];
        let mut player = LocalPlayer { index, controller, viewport: first.viewport, ..LocalPlayer::default() };
        player.viewport.is_touched = false;
        player.settings = self.rules.settings.of(index).clone();
        player.devices.has_focus = first.devices.has_focus;
        player.dropper = first.dropper.clone();
        player.queue.events.extend(first.queue.events.iter().filter(|event| event.is_for_all()));
        let place = self.list.partition_point(|other| other.index < index);
        self.list.insert(place, player);
        self.hand_device(place, device);
    }

    /// `wanted` if no one has that, else the lowest. `None` if the game is full.
    fn free_index(&self, wanted: Option<u32>) -> Option<u32> {
        let is_free = |index: &u32| (*index as usize) < MOST_PLAYERS && self.list.iter().all(|it| it.index != *index);
        wanted
            .into_iter()
            .chain(1..MOST_PLAYERS as u32)
            .find(is_free)
            .filter(|_| self.list.len() < self.rules.most_players)
    }

    fn dismiss_leavers(&mut self, tick: &mut Tick, uis: &mut UiContainer) {
        for place in (1..self.list.len()).rev() {
            let LocalPlayer { controller: node, claimed, .. } = self.list[place];
            let controller = tick.graph().try_get_script_of::<PlayerController>(node).ok();
            let stays = nodes::is_live(tick.graph(), node) && controller.is_some_and(|it| it.device() == claimed);
            if node.is_some() && !stays {
                self.list.remove(place).leave(tick, uis);
            }
        }
    }

    /// A saved game, a snapshot or an exit may have left one ready.
    fn find_controllers(&mut self, tick: &mut Tick, first: Handle<Node>) -> bool {
        let mut has_added = false;
        for player in self.list[1..].iter_mut().filter(|player| player.controller.is_none()) {
            let own = tick.players().find(|&(node, it)| node != first && it.player() == Some(player.index));
            let own = own.map(|(node, _)| node);
            has_added |= own.is_none();
            player.controller = own.unwrap_or_else(|| add_companion(&mut tick.scene.graph, first, Device::FreePad));
        }
        has_added
    }

    fn admit_newcomers(&mut self, tick: &mut Tick) {
        let is_newcomer = |&(node, controller): &(Handle<Node>, &PlayerController)| {
            controller.device().is_some() && self.list.iter().all(|player| player.controller != node)
        };
        let newcomers: Vec<Handle<Node>> = tick.all().filter(is_newcomer).map(|(node, _)| node).collect();
        for node in newcomers {
            let admitted = tick.with_script(node, |controller: &mut PlayerController, _| self.admit(node, controller));
            if let Some(Err(cause)) = admitted {
                tick.report(format!("PlayerController \"{}\": {cause}", nodes::name(tick.graph(), node)));
                unseat(tick, node);
            }
        }
    }

    /// The error is a cause and its cure.
    fn admit(&mut self, node: Handle<Node>, controller: &mut PlayerController) -> Result<(), String> {
        let claimed = controller.device().unwrap_or(Device::FreePad);
        let is_taken = claimed != Device::FreePad && self.place_with(claimed).is_some();
        let is_missing = matches!(claimed, Device::Pad(pad) if !self.rack.has(pad));
        // One who comes with a saved game may have had a pad that is another now.
        let is_returning = controller.player().is_some();
        let full = || format!("there are {} players already. Let one of them go first.", self.list.len());
        let index = self.free_index(controller.player()).ok_or_else(full);
        let taken = format!("another player has {claimed:?}. Claim a device that is free.");
        let index = index.and_then(|index| if is_taken && !is_returning { Err(taken) } else { Ok(index) });
        let index = index.inspect_err(|_| controller.claim_device(None))?;
        self.add_player(index, if is_returning && (is_taken || is_missing) { Device::FreePad } else { claimed }, node);
        self.list.iter_mut().for_each(|player| player.is_announced |= is_returning && player.index == index);
        Ok(())
    }

    fn share_out_devices(&mut self) {
        while let Some(place) = self.place_with(Device::FreePad) {
            let waiting = self.list.iter().filter(|player| player.device == Some(Device::FreePad)).count();
            let pad = self.rack.free_pad(|pad| self.place_with(Device::Pad(pad)).is_some(), waiting).map(Device::Pad);
            let can_share =
                !self.rules.bindings.second_player.is_empty() && self.place_with(Device::SecondKeys).is_none();
            let Some(device) = pad.or(can_share.then_some(Device::SecondKeys)) else { return };
            self.hand_device(place, device);
        }
    }
}

impl LocalPlayer {
    fn sit(&mut self, tick: &mut Tick, controller: &mut PlayerController) {
        controller.set_player((tick.shared.standing.side != Side::Dedicated).then_some(self.index));
        if self.index == 0 {
            return;
        }
        self.claimed = self.device;
        controller.claim_device(self.device);
        let pawn = controller.pawn();
        if pawn.is_some() && !std::mem::replace(&mut self.is_announced, true) {
            tick.send(PlayerJoined { number: self.index + 1, controller: self.controller, pawn });
            announce(tick, EventKind::Join, pawn);
        }
    }

    fn leave(self, tick: &mut Tick, uis: &mut UiContainer) {
        self.canvas.close(uis);
        let pawn = self.keys_held_for;
        if self.is_announced {
            tick.send(PlayerLeft { number: self.index + 1, controller: self.controller, pawn });
            announce(tick, EventKind::Quit, pawn);
        }
        unseat(tick, self.controller);
    }

    fn let_go_of(&mut self, device: Device) {
        if matches!(device, Device::Pad(_)) {
            self.pads = Pads::default();
            self.devices.release_pad();
        } else {
            self.devices.release_all();
        }
    }
}
