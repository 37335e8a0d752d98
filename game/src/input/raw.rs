use super::Key;
use crate::math::Vec2;

/// One event from a device. A window, a playtest and a test all feed the game with these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RawInput {
    /// A key or button went down. While it is down, more of these count for nothing.
    Press(Key),
    /// A key or button came up.
    Release(Key),
    /// A trigger moved, from 0 to 1.
    Analog(Key, f32),
    /// A stick moved: x is right and y is up, from -1 to 1, before the dead zone.
    Stick(Stick, Vec2),
    /// The mouse moved by so many counts: x is right and y is down.
    Motion(Vec2),
    /// The pointer is at this pixel.
    Pointer(Vec2),
    /// The mouse moved by so many counts, and a free pointer by as many pixels.
    Mouse(Vec2),
    /// The wheel turned by so many notches. Positive is away from the hand.
    Wheel(f32),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window has this size in pixels.
    Screen(Vec2),
    /// A gamepad was unplugged.
    PadUnplugged,
    /// A player's gamepad is back.
    PadPlugged,
    /// A character that was typed. Only the menu reads it, and a recording does not keep it.
    Text(char),
    /// The finger with this number is on the screen, at this pixel.
    Touch(u32, Vec2),
    /// The finger with this number has left the screen.
    Lift(u32),
}

/// A gamepad's stick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Stick {
    Left,
    Right,
}

impl Stick {
    /// Its four ways: up, down, left and right.
    pub(crate) fn keys(self) -> [Key; 4] {
        match self {
            Self::Left => [Key::LeftStickUp, Key::LeftStickDown, Key::LeftStickLeft, Key::LeftStickRight],
            Self::Right => [Key::RightStickUp, Key::RightStickDown, Key::RightStickLeft, Key::RightStickRight],
        }
    }
}

impl RawInput {
    /// Whether it befalls the window, and so is for every player.
    pub(crate) fn is_for_all(&self) -> bool {
        matches!(self, Self::Focus(_) | Self::Screen(_))
    }

    fn is_finite(self) -> bool {
        match self {
            Self::Analog(_, value) | Self::Wheel(value) => value.is_finite(),
            Self::Stick(_, pair)
            | Self::Motion(pair)
            | Self::Pointer(pair)
            | Self::Mouse(pair)
            | Self::Touch(_, pair)
            | Self::Screen(pair) => pair.norm_squared().is_finite(),
            _ => true,
        }
    }
}

/// The events that wait for the next tick.
#[derive(Debug, Default)]
pub(crate) struct InputQueue {
    pub events: Vec<RawInput>,
}

impl InputQueue {
    /// A run of mouse events becomes one, so a 1,000 Hz mouse does not swell a recording.
    pub fn push(&mut self, event: RawInput) {
        use RawInput::{Motion, Pointer};
        if !event.is_finite() {
            return;
        }
        let run = self.events.iter_mut().rev().take_while(|old| matches!(old, Motion(_) | Pointer(_)));
        for old in run {
            match (old, event) {
                (Motion(sum), Motion(counts)) => return *sum += counts,
                (Pointer(old), Pointer(new)) => return *old = new,
                _ => {}
            }
        }
        self.events.push(event);
    }

    /// A recording must replay each event that was played.
    pub fn push_as_it_is(&mut self, event: RawInput) {
        self.events.extend(event.is_finite().then_some(event));
    }

    /// The mouse counts that no tick has seen yet.
    pub fn motion(&self) -> Vec2 {
        let counts = self.events.iter().filter_map(|event| match event {
            RawInput::Motion(counts) | RawInput::Mouse(counts) => Some(counts),
            _ => None,
        });
        counts.sum()
    }
}
