//! Which player each event is for, and the presses by which one joins.

use super::{local_player::LocalPlayer, LocalPlayers};
use crate::input::{Device, Key, PadEvent, RawInput};

/// What an event says of its pad.
#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Plugged,
    Unplugged,
    Start,
    Deliberate,
    Idle,
}

impl LocalPlayers {
    /// Passes an event to the player whose device it is from. What befalls the window is for them all.
    pub fn hear(&mut self, device: Device, event: RawInput) {
        let place = match (device, event) {
            _ if event.is_for_all() => {
                return self.list.iter_mut().for_each(|player| player.queue.push(event));
            }
            (Device::Pad(pad), _) => self.route_pad(pad, Gesture::of_input(event)),
            (Device::Keyboard, RawInput::Press(key)) => self.route_press(key),
            (Device::Keyboard, RawInput::Release(_)) => {
                self.place_with(Device::SecondKeys).into_iter().for_each(|place| self.list[place].queue.push(event));
                Some(self.keyboard_place())
            }
            _ => Some(self.place_with(device).unwrap_or(0)),
        };
        let Some(player) = place.map(|place| &mut self.list[place]) else { return };
        player.queue.push(match event {
            RawInput::Pointer(pixel) => RawInput::Pointer(pixel - player.viewport.corner()),
            RawInput::Touch(finger, pixel) => RawInput::Touch(finger, pixel - player.viewport.corner()),
            other => other,
        });
    }

    /// The same for a real pad, of which the first player may have several. Call [`Self::hear_sticks`] after the last.
    pub fn hear_pad(&mut self, pad: u32, event: PadEvent) {
        let Some(place) = self.route_pad(pad, Gesture::of_pad(event)) else { return };
        let LocalPlayer { pads, queue, .. } = &mut self.list[place];
        if event == PadEvent::Plugged && place > 0 {
            queue.push(RawInput::PadPlugged);
        }
        pads.handle(pad as usize, event, &mut |input| queue.push(input));
    }

    pub fn hear_sticks(&mut self) {
        for LocalPlayer { pads, queue, .. } in &mut self.list {
            pads.tell_sticks(&mut |input| queue.push(input));
        }
    }

    /// Passes an event as it is to the player with this index, as a playtest does. Start has one join who is not there.
    /// Returns whether anyone has had it.
    pub fn hear_player(&mut self, index: u32, event: RawInput) -> bool {
        let mut hearers = self.list.iter_mut().filter(|player| event.is_for_all() || player.index == index).peekable();
        if hearers.peek().is_some() {
            hearers.for_each(|player| player.queue.push_as_it_is(event));
            return true;
        }
        event == RawInput::Press(Key::PadStart) && self.knock(Some(index), Device::FreePad)
    }

    /// Each player's events that wait for the next tick, with their index. One who has just joined has pressed Start.
    pub fn waiting_events(&self) -> impl Iterator<Item = (u32, RawInput)> + '_ {
        self.list.iter().flat_map(|player| {
            let knock = player.has_knocked.then_some(RawInput::Press(Key::PadStart));
            let is_own = |event: &RawInput| player.index == 0 || !event.is_for_all();
            knock
                .into_iter()
                .chain(player.queue.events.iter().copied().filter(is_own))
                .map(|event| (player.index, event))
        })
    }

    pub fn drop_events(&mut self) {
        for player in &mut self.list {
            player.queue.events.clear();
            player.has_knocked = false;
        }
    }

    pub fn drop_events_but(&mut self, is_kept: impl Fn(&RawInput) -> bool) {
        self.list.iter_mut().for_each(|player| player.queue.events.retain(&is_kept));
    }

    /// Whoever has the mouse.
    pub fn at_keyboard(&self) -> &LocalPlayer {
        &self.list[self.keyboard_place()]
    }

    pub(super) fn place_with(&self, device: Device) -> Option<usize> {
        self.list.iter().position(|player| player.device == Some(device))
    }

    fn keyboard_place(&self) -> usize {
        self.place_with(Device::Keyboard).unwrap_or(0)
    }

    /// `None` if the event has had a player join, and so is used up.
    fn route_pad(&mut self, pad: u32, gesture: Gesture) -> Option<usize> {
        if gesture == Gesture::Unplugged {
            self.rack.unplug(pad);
        } else {
            self.rack.plug(pad);
        }
        if let Some(place) = self.place_with(Device::Pad(pad)) {
            return Some(place);
        }
        let is_free = self.rack.in_first_hands != Some(pad);
        let has_lost_pad =
            |player: &LocalPlayer| matches!(player.device, Some(Device::Pad(own)) if !self.rack.has(own));
        let bereft = self.list.iter().position(has_lost_pad).filter(|_| is_free);
        match (gesture, bereft) {
            (Gesture::Plugged | Gesture::Start, Some(place)) => {
                self.hand_device(place, Device::Pad(pad));
                self.list[place].queue.push(RawInput::PadPlugged);
                return None;
            }
            (Gesture::Start, None) if is_free && self.knock(None, Device::Pad(pad)) => return None,
            (Gesture::Start | Gesture::Deliberate, _) => _ = self.rack.in_first_hands.get_or_insert(pad),
            _ => {}
        }
        Some(0)
    }

    /// The same.
    fn route_press(&mut self, key: Key) -> Option<usize> {
        let owner = self.keyboard_place();
        if owner == 0 {
            self.rack.in_first_hands = None;
        }
        let Some(sharer) = self.place_with(Device::SecondKeys) else {
            let is_second_menu_key = self.rules.bindings.second_player.get("menu").is_some_and(|keys| keys.has(key));
            let is_free = !self.list[owner].layout.has(key) && !self.list[owner].menu.is_open;
            return (!(is_second_menu_key && is_free && self.knock(None, Device::SecondKeys))).then_some(owner);
        };
        let is_sharers = match [owner, sharer].map(|place| self.list[place].menu.is_open) {
            [true, false] => false,
            [false, true] => !key.is_mouse(),
            _ => self.list[sharer].layout.has(key),
        };
        Some(if is_sharers { sharer } else { owner })
    }
}

impl Gesture {
    fn of_pad(event: PadEvent) -> Self {
        match event {
            PadEvent::Plugged => Self::Plugged,
            PadEvent::Unplugged => Self::Unplugged,
            PadEvent::Button { key: Key::PadStart, is_down: true } => Self::Start,
            _ if event.is_deliberate() => Self::Deliberate,
            _ => Self::Idle,
        }
    }

    fn of_input(event: RawInput) -> Self {
        Self::of_pad(match event {
            RawInput::PadPlugged => PadEvent::Plugged,
            RawInput::PadUnplugged => PadEvent::Unplugged,
            RawInput::Press(key) => PadEvent::Button { key, is_down: true },
            RawInput::Stick(_, tilt) => PadEvent::Tilt { side: 0, axis: 0, value: tilt.amax() },
            RawInput::Analog(_, pull) => PadEvent::Trigger { side: 0, pull },
            _ => return Self::Idle,
        })
    }
}
