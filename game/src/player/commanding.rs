//! Making a tick's command of what a player holds.

use super::{aiming::point_aimed_at, local_player::LocalPlayer};
use crate::{
    control::{pawn_at, Command, Cursor, Pawn, PlayerController},
    input::{Action, Intent},
    math::Vec2,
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
        let intent = self.intent(pawn, controller.cursor(tick.graph()) == Cursor::Locked, tick.dt);
        let mut command = Command::new(intent, pawn.looked(intent.look));
        command.pawn = node;
        command.aim = point_aimed_at(tick, node, pawn, command.control_rotation);
        command.reset = self.was_pressed(Action::RESET);
        command.aspect = self.devices.screen.x / self.devices.screen.y;
        Some(command)
    }

    fn intent(&self, pawn: &Pawn, is_cursor_locked: bool, dt: f32) -> Intent {
        let mut intent = self.devices.intent(&self.layout, dt);
        let axis = |more: Action, less: Action| intent.value(more) - intent.value(less);
        let tilt = Vec2::new(axis(Action::LOOK_LEFT, Action::LOOK_RIGHT), axis(Action::LOOK_UP, Action::LOOK_DOWN));
        let by_mouse = self.settings.look.of_mouse(self.devices.look_counts(is_cursor_locked), *pawn.look_scale);
        intent.look = by_mouse + self.settings.look.of_stick(tilt, *pawn.look_scale, dt);
        if is_cursor_locked {
            intent.pointer = Vec2::zeros();
        }
        intent
    }
}
