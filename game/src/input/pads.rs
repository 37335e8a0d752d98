//! Any number of gamepads as one. Each keeps its own state, so an idle pad never overrules a held one.

use super::{Key, RawInput, Stick};
use crate::math::Vec2;
use std::collections::BTreeMap;

/// A stick or trigger that moves less than this is only trembling, which is not worth recording.
const JITTER: f32 = 0.01;
/// A pad is in someone's hands once a stick or trigger has gone this far.
const DELIBERATE: f32 = 0.5;
const STICKS: [Stick; 2] = [Stick::Left, Stick::Right];
const TRIGGERS: [Key; 2] = [Key::PadLeftTrigger, Key::PadRightTrigger];

/// What one pad did. Sticks and triggers count from the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    Button { key: Key, is_down: bool },
    Trigger { side: usize, pull: f32 },
    Tilt { side: usize, axis: usize, value: f32 },
    Plugged,
    Unplugged,
}

#[derive(Clone, Debug, Default)]
struct Pad {
    buttons: Vec<Key>,
    triggers: [f32; 2],
    sticks: [Vec2; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Pads {
    pads: BTreeMap<usize, Pad>,
    last_used: Option<usize>,
    /// What the game has been told.
    told: Pad,
}

impl Pads {
    /// Takes in an event of the pad numbered `id`. Sticks wait for [`Self::tell_sticks`], as their axes come apart.
    pub fn handle(&mut self, id: usize, event: PadEvent, tell: &mut impl FnMut(RawInput)) {
        let pad = self.pads.entry(id).or_default();
        match event {
            PadEvent::Button { key, is_down } => {
                pad.buttons.retain(|&held| held != key);
                pad.buttons.extend(is_down.then_some(key));
            }
            PadEvent::Trigger { side, pull } if pull.is_finite() => pad.triggers[side] = pull,
            PadEvent::Tilt { side, axis, value } if value.is_finite() => pad.sticks[side][axis] = value,
            PadEvent::Trigger { .. } | PadEvent::Tilt { .. } | PadEvent::Plugged => {}
            PadEvent::Unplugged => self.unplug(id, tell),
        }
        if event.is_deliberate() {
            self.last_used = Some(id);
        }
        self.tell_buttons(tell);
        self.tell_triggers(tell);
    }

    /// Tells of each stick as the pad has it that tilts it furthest.
    pub fn tell_sticks(&mut self, tell: &mut impl FnMut(RawInput)) {
        for (side, stick) in STICKS.into_iter().enumerate() {
            let tilts = self.pads.values().map(|pad| pad.sticks[side]);
            let furthest = tilts.max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or_default();
            if is_news((furthest - self.told.sticks[side]).norm(), furthest.amax()) {
                self.told.sticks[side] = furthest;
                tell(RawInput::Stick(stick, furthest));
            }
        }
    }

    /// A spare pad that switches itself off must not interrupt whoever plays with another.
    fn unplug(&mut self, id: usize, tell: &mut impl FnMut(RawInput)) {
        self.pads.remove(&id);
        if self.last_used.is_none_or(|used| used == id) {
            self.last_used = None;
            self.told = Pad::default();
            tell(RawInput::PadUnplugged);
        }
    }

    fn tell_buttons(&mut self, tell: &mut impl FnMut(RawInput)) {
        let held = || self.pads.values().flat_map(|pad| &pad.buttons).copied();
        for released in self.told.buttons.extract_if(.., |told| held().all(|key| key != *told)) {
            tell(RawInput::Release(released));
        }
        for key in held() {
            if !self.told.buttons.contains(&key) {
                self.told.buttons.push(key);
                tell(RawInput::Press(key));
            }
        }
    }

    fn tell_triggers(&mut self, tell: &mut impl FnMut(RawInput)) {
        for (side, key) in TRIGGERS.into_iter().enumerate() {
            let furthest = self.pads.values().map(|pad| pad.triggers[side]).fold(0.0, f32::max);
            if is_news((furthest - self.told.triggers[side]).abs(), furthest) {
                self.told.triggers[side] = furthest;
                tell(RawInput::Analog(key, furthest));
            }
        }
    }
}

impl PadEvent {
    pub fn is_deliberate(self) -> bool {
        match self {
            Self::Button { is_down, .. } => is_down,
            Self::Trigger { pull: value, .. } | Self::Tilt { value, .. } => value.abs() >= DELIBERATE,
            Self::Plugged | Self::Unplugged => false,
        }
    }
}

/// Coming to rest or to the end of the travel always counts, however small the last step.
fn is_news(change: f32, travel: f32) -> bool {
    change >= JITTER || (change > 0.0 && (travel == 0.0 || travel >= 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(pads: &mut Pads, id: usize, event: PadEvent) -> Vec<RawInput> {
        let mut told: Vec<RawInput> = Vec::new();
        pads.handle(id, event, &mut |input| told.push(input));
        pads.tell_sticks(&mut |input| told.push(input));
        told
    }

    fn forward(value: f32) -> PadEvent {
        PadEvent::Tilt { side: 0, axis: 1, value }
    }

    fn pull(pull: f32) -> PadEvent {
        PadEvent::Trigger { side: 1, pull }
    }

    fn south(is_down: bool) -> PadEvent {
        PadEvent::Button { key: Key::PadSouth, is_down }
    }

    fn left_stick(up: f32) -> RawInput {
        RawInput::Stick(Stick::Left, Vec2::new(0.0, up))
    }

    #[test]
    fn an_idle_pad_does_not_overrule_a_held_stick_or_trigger() {
        let pads = &mut Pads::default();
        assert_eq!(play(pads, 0, forward(0.9)), [left_stick(0.9)]);
        assert_eq!(play(pads, 0, pull(0.8)), [RawInput::Analog(Key::PadRightTrigger, 0.8)]);

        for noise in [forward(0.05), pull(0.03), forward(-0.04), pull(0.0), forward(f32::NAN)] {
            assert_eq!(play(pads, 1, noise), []);
        }
        assert_eq!(play(pads, 0, forward(0.0)), [left_stick(-0.04)]);
    }

    #[test]
    fn a_button_is_down_until_every_pad_has_let_it_up() {
        let pads = &mut Pads::default();

        assert_eq!(play(pads, 0, south(true)), [RawInput::Press(Key::PadSouth)]);
        assert_eq!(play(pads, 1, south(true)), []);
        assert_eq!(play(pads, 1, south(false)), []);
        assert_eq!(play(pads, 0, south(false)), [RawInput::Release(Key::PadSouth)]);
    }

    #[test]
    fn only_unplugging_the_pad_in_use_interrupts_play() {
        let pads = &mut Pads::default();
        play(pads, 0, forward(1.0));
        play(pads, 1, forward(0.1));
        play(pads, 2, forward(0.3));

        assert_eq!(play(pads, 1, PadEvent::Unplugged), []);
        assert_eq!(play(pads, 0, PadEvent::Unplugged), [RawInput::PadUnplugged, left_stick(0.3)]);
    }

    #[test]
    fn trembling_is_left_out_but_rest_and_full_travel_are_not() {
        let pads = &mut Pads::default();
        let told = [0.5, 0.504, 0.496, 0.995, 1.0, 0.004, 0.0].map(|value| play(pads, 0, pull(value)).len());

        assert_eq!(told, [1, 0, 0, 1, 1, 1, 1]);
    }
}
