//! Gamepads, through gilrs. Every pad that is plugged in drives the one player.

use crate::{
    input::{InputQueue, Key, RawInput, Stick},
    math::Vec2,
};
use gilrs::{
    ev::filter::{axis_dpad_to_button, Filter},
    Axis, Button, EventType, Gilrs, GilrsBuilder,
};

/// A stick that is nearer its centre than this is at rest, so its noise is not recorded.
const REST: f32 = 0.02;

pub(super) struct Gamepads {
    /// `None` where the system has no gamepad support, which is no error.
    gilrs: Option<Gilrs>,
    sticks: [Vec2; 2],
}

impl Gamepads {
    pub fn new() -> Self {
        // Its default filters add a dead zone of their own.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self { gilrs: builder.with_force_feedback(false).build().ok(), sticks: [Vec2::zeros(); 2] }
    }

    pub fn poll(&mut self, queue: &mut InputQueue) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let before = self.sticks;
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The filter releases a D-pad button only if the state has its press, so that is updated after it.
            gilrs.update(&event);
            translate(event.event, &mut self.sticks).into_iter().for_each(|input| queue.push(input));
        }
        for ((stick, now), before) in [Stick::Left, Stick::Right].into_iter().zip(self.sticks).zip(before) {
            if now != before && now.norm().max(before.norm()) > REST {
                queue.push(RawInput::Stick(stick, now));
            }
        }
    }
}

fn translate(event: EventType, sticks: &mut [Vec2; 2]) -> Option<RawInput> {
    match event {
        EventType::ButtonPressed(button, _) => key(button).map(RawInput::Press),
        EventType::ButtonReleased(button, _) => key(button).map(RawInput::Release),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => Some(RawInput::Analog(Key::PadLeftTrigger, value)),
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            Some(RawInput::Analog(Key::PadRightTrigger, value))
        }
        EventType::AxisChanged(axis, value, _) => {
            let index = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY]
                .iter()
                .position(|&known| known == axis)?;
            sticks[index / 2][index % 2] = value;
            None
        }
        EventType::Disconnected => {
            *sticks = [Vec2::zeros(); 2];
            Some(RawInput::PadUnplugged)
        }
        _ => None,
    }
}

/// gilrs calls the bumpers triggers, and the triggers `Trigger2`.
fn key(button: Button) -> Option<Key> {
    Some(match button {
        Button::South => Key::PadSouth,
        Button::East => Key::PadEast,
        Button::West => Key::PadWest,
        Button::North => Key::PadNorth,
        Button::LeftTrigger => Key::PadLeftBumper,
        Button::RightTrigger => Key::PadRightBumper,
        Button::Select => Key::PadSelect,
        Button::Start => Key::PadStart,
        Button::LeftThumb => Key::PadLeftThumb,
        Button::RightThumb => Key::PadRightThumb,
        Button::DPadUp => Key::PadUp,
        Button::DPadDown => Key::PadDown,
        Button::DPadLeft => Key::PadLeft,
        Button::DPadRight => Key::PadRight,
        _ => return None,
    })
}
