//! What the players have on the screen.

use super::{house::HouseRules, local_player::LocalPlayer, menu_source::MenuSource, situation::situation_of};
use crate::{
    camera::Viewport,
    control::{pawn_at, PlayerController, View},
    input::Device,
    script::Tick,
    ui::{hud_panels, missing_pad, notices, Digest, HudScene, HudSource, Panel},
};

/// Seconds that the HUD shows the faults after the newest one.
const NOTICE_SECONDS: f64 = 20.0;

/// What the game has to tell whoever is making it.
#[derive(Default)]
pub(crate) struct NoticeBoard {
    /// What hot reload is doing.
    pub status: String,
    /// The notices that stay until their files are mended.
    pub standing: Vec<String>,
    /// How many faults there were when the last one came, and when that was.
    seen: (usize, f64),
}

impl NoticeBoard {
    pub(super) fn begin_level(&mut self) {
        self.seen = (0, 0.0);
    }

    pub(super) fn panel(&mut self, tick: &Tick, viewport: Viewport) -> Option<Panel> {
        let (faults, status) = self.shown(tick);
        notices(faults, status, viewport)
    }

    pub(super) fn shown<'a>(&'a mut self, tick: &'a Tick) -> (&'a [String], &'a str) {
        let all = &tick.shared.notices;
        if all.len() != self.seen.0 {
            self.seen = (all.len(), tick.time);
        }
        let is_recent = tick.time - self.seen.1 < NOTICE_SECONDS;
        (if is_recent { all } else { &self.standing }, &self.status)
    }
}

impl LocalPlayer {
    /// The menu, or else the HUD.
    pub(super) fn panels(
        &self,
        tick: &Tick,
        controller: &PlayerController,
        view: View,
        rules: &HouseRules,
    ) -> Vec<Panel> {
        if self.menu.is_open {
            let source = MenuSource::of(tick, controller, rules);
            return vec![self.menu.panel(source.keys(&self.layout), &self.settings, self.viewport)];
        }
        if self.is_unplugged || self.device == Some(Device::FreePad) {
            return vec![missing_pad(self.index + 1)];
        }
        let mut panels = self.hud(tick, controller, view, rules);
        if self.viewport.is_touched {
            panels.extend(self.touch_panels(tick, controller, rules));
        }
        panels
    }

    /// Adds all that [`Self::panels`] reads, or gives `None`.
    pub(super) fn add_to_digest(&self, tick: &Tick, controller: &PlayerController, digest: &mut Digest) -> Option<()> {
        let shows_connection = self.settings.show_connection && tick.connection().is_some();
        if self.menu.is_open || self.shows_help || self.viewport.is_touched || shows_connection {
            return None;
        }
        digest.add((self.viewport, self.device, self.is_unplugged, self.devices.last_used_pad, *controller.show_hud));
        digest.add(self.dropper.chosen_path());
        digest.add_scene(&HudScene { tick, controller, pawn: pawn_at(tick.graph(), controller.pawn())? })
    }

    fn hud(&self, tick: &Tick, controller: &PlayerController, view: View, rules: &HouseRules) -> Vec<Panel> {
        let has_hud = rules.has_hud && *controller.show_hud;
        let Some(pawn) = pawn_at(tick.graph(), controller.pawn()).filter(|_| has_hud) else { return Vec::new() };
        hud_panels(&HudSource {
            tick,
            controller,
            pawn,
            devices: &self.devices,
            layout: &self.layout,
            situation: situation_of(tick, controller, &rules.bindings),
            view,
            viewport: self.viewport,
            has_mouse: self.device != Some(Device::SecondKeys),
            droppable: self.dropper.chosen_name(),
            shows_help: self.shows_help,
            shows_connection: self.settings.show_connection,
            has_menu: rules.has_menu,
        })
    }
}
