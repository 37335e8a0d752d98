use super::Rig;
use crate::{
    control::PlayerController,
    engine::*,
    input::{Device, Key, RawInput},
    math::Vec2,
};

/// Input, which takes effect in the next tick.
impl Rig {
    /// Any raw event, from the first player.
    pub fn input(&mut self, event: RawInput) -> &mut Self {
        self.input_of(1, event)
    }

    /// The same from the player with this number, from 1. `PadStart` has one join, if the game allows it.
    #[track_caller]
    pub fn input_of(&mut self, player: u32, event: RawInput) -> &mut Self {
        let is_heard = player.checked_sub(1).is_some_and(|index| self.kit_mut().players.hear_player(index, event));
        assert!(is_heard, "there is no player {player}. Make the rig with `Pawnkit::with_players`, or have them join.");
        self
    }

    /// Any raw event, from whichever player has this device.
    pub fn input_from(&mut self, device: Device, event: RawInput) -> &mut Self {
        self.with_running(|running| {
            running.sim.absorb_changes(true);
            running.seat_players();
            running.players.hear(device, event);
        });
        self
    }

    /// Presses a key and keeps it down.
    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.input(RawInput::Press(key))
    }

    /// Lets a key up.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.input(RawInput::Release(key))
    }

    /// Presses and releases a key within one tick.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.hold(key).release(key)
    }

    /// Moves the mouse by so many counts, right and down, and a free pointer by as many pixels.
    pub fn mouse(&mut self, right: f32, down: f32) -> &mut Self {
        self.input(RawInput::Mouse(Vec2::new(right, down)))
    }

    /// Puts the pointer at a pixel of the window, which is 1280 by 720 unless it is told otherwise.
    pub fn point(&mut self, pixel: impl Into<Vec2>) -> &mut Self {
        self.input(RawInput::Pointer(pixel.into()))
    }

    /// Clicks on the words of the HUD or the menu that hold `label`.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) -> &mut Self {
        let pixel = self.pixel_of(label);
        self.point(pixel).tap(Key::MouseLeft)
    }

    /// The middle of the words of the HUD or the menu that hold `label`, as for [`RawInput::Touch`].
    #[track_caller]
    pub fn pixel_of(&mut self, label: &str) -> Vec2 {
        self.draw(1.0);
        let pixel = self.kit().players.first().canvas.find(&self.engine.user_interfaces, label);
        pixel.unwrap_or_else(|| panic!("nothing on the screen says {label:?}"))
    }

    /// Asks the player's controller to take a pawn.
    pub fn possess(&mut self, pawn: Handle<Node>) -> &mut Self {
        let player = self.start().player();
        self.script_mut::<PlayerController>(player).possess(pawn);
        self
    }
}
