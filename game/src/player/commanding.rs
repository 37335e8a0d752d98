//! Making a tick's command of what a player holds.

use super::{
    aiming::{point_aimed_at, point_under_cursor},
    compass::Pointing,
    local_player::LocalPlayer,
};
use crate::{
    control::{pawn_at, Command, Cursor, Pawn, PlayerController},
    input::{Action, Device, Intent},
    math::Vec2,
    nodes,
    script::Tick,
};

impl LocalPlayer {
    pub(super) fn command(&mut self, tick: &Tick, controller: &PlayerController) -> Option<Command> {
        if controller.is_suspended() {
            self.devices.require_fresh_presses();
        }
        let node = controller.pawn();
        let pawn = pawn_at(tick.graph(), node)?;
        self.looked_from = Some(pawn.control_rotation());
        let outlook = controller.outlook();
        let is_locked = controller.cursor(tick.graph()) == Cursor::Locked;
        let mut intent = self.intent(pawn, is_locked, tick.dt);
        let pointing = (*pawn.aims_at_cursor && outlook.directed.is_some()).then(|| {
            intent.look = Vec2::zeros();
            let has_cursor = !is_locked && matches!(self.device, None | Some(Device::Keyboard));
            let point = has_cursor.then(|| point_under_cursor(tick, node, pawn, &outlook.steady, intent.pointer));
            let cursor = point.map(|point| (point, point - nodes::pose(tick.graph(), node).position));
            Pointing {
                cursor,
                tilt: tilt_of(&intent),
                is_on_pad: self.devices.last_used_pad || self.viewport.is_touched,
            }
        });
        let mut command = Command::new(intent, pawn.looked(intent.look));
        command.pawn = node;
        let is_pointing = pointing.is_some();
        self.compass.orient(&mut command, pawn, outlook, pointing, tick.dt);
        if !is_pointing {
            command.aim = point_aimed_at(tick, node, pawn, command.control_rotation);
        }
        command.reset = self.was_pressed(Action::RESET);
        command.aspect = self.devices.screen.x / self.devices.screen.y;
        Some(command)
    }

    fn intent(&self, pawn: &Pawn, is_cursor_locked: bool, dt: f32) -> Intent {
        let mut intent = self.devices.intent(&self.layout, dt);
        let scale = pawn.present_look_scale();
        let by_mouse = self.settings.look.of_mouse(self.devices.look_counts(is_cursor_locked), scale);
        intent.look = by_mouse + self.settings.look.of_stick(tilt_of(&intent), scale, dt);
        if is_cursor_locked {
            intent.pointer = Vec2::zeros();
        }
        intent
    }
}

/// Of the stick that looks: left and up.
fn tilt_of(intent: &Intent) -> Vec2 {
    let axis = |more: Action, less: Action| intent.value(more) - intent.value(less);
    Vec2::new(axis(Action::LOOK_LEFT, Action::LOOK_RIGHT), axis(Action::LOOK_UP, Action::LOOK_DOWN))
}
