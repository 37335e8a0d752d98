use crate::{
    camera::Viewport,
    control::{pawn_holding, Cursor, Pawn, PlayerController, View},
    engine::*,
    input::{Devices, Layout, Situation},
    projectile::Weapon,
    script::{StockPanel, Tick},
    ui::keys::KeyNames,
};

/// All that one player's HUD is drawn from.
pub(crate) struct HudSource<'a> {
    /// Its node is the controller's.
    pub tick: &'a Tick<'a>,
    pub controller: &'a PlayerController,
    pub pawn: &'a Pawn,
    pub devices: &'a Devices,
    pub layout: &'a Layout,
    pub situation: Situation,
    pub view: View,
    pub viewport: Viewport,
    pub has_mouse: bool,
    /// The pawn that the drop key would add.
    pub droppable: Option<String>,
    pub shows_help: bool,
    pub shows_connection: bool,
    pub has_menu: bool,
}

/// The part of that which is the scene's.
#[derive(Clone, Copy)]
pub(crate) struct HudScene<'a> {
    pub tick: &'a Tick<'a>,
    pub controller: &'a PlayerController,
    pub pawn: &'a Pawn,
}

impl<'a> HudScene<'a> {
    /// The nodes that a script may name this player by.
    pub(in crate::ui) fn player(self) -> [Handle<Node>; 2] {
        [self.tick.node, self.controller.pawn()]
    }

    pub(in crate::ui) fn weapon(self) -> Option<&'a Weapon> {
        let mut weapons = self.tick.all::<Weapon>();
        let own = weapons.find(|&(node, _)| pawn_holding(self.tick.graph(), node) == self.controller.pawn());
        own.map(|(_, weapon)| weapon)
    }
}

impl HudSource<'_> {
    fn scene(&self) -> HudScene<'_> {
        HudScene { tick: self.tick, controller: self.controller, pawn: self.pawn }
    }

    pub(super) fn player(&self) -> [Handle<Node>; 2] {
        self.scene().player()
    }

    pub(super) fn shows(&self, panel: StockPanel) -> bool {
        !self.tick.board.hides_panel(self.player(), panel)
    }

    pub(super) fn shows_label(&self, label: &str) -> bool {
        !self.tick.board.hides(self.player(), label)
    }

    pub(super) fn key_names(&self) -> KeyNames<'_> {
        KeyNames {
            layout: self.layout,
            has_mouse: self.has_mouse,
            is_pad: self.devices.last_used_pad,
            is_cursor_locked: self.controller.cursor(self.tick.graph()) == Cursor::Locked,
        }
    }

    pub(super) fn weapon(&self) -> Option<&Weapon> {
        self.scene().weapon()
    }
}
