//! Gamepads, through gilrs.

use crate::{
    input::{Key, PadEvent},
    player::LocalPlayers,
};
use gilrs::{
    ev::filter::{axis_dpad_to_button, Filter},
    Axis, Button, EventType, Gilrs, GilrsBuilder,
};

pub(super) struct Gamepads {
    /// `None` where the system has no gamepad support, which is no error.
    gilrs: Option<Gilrs>,
    /// Whether the players have been told of the pads that were there from the start, of which there is no event.
    is_listed: bool,
}

impl Gamepads {
    pub fn new() -> Self {
        // Its default filters add a dead zone of their own, where the player's settings should decide.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self { gilrs: builder.with_force_feedback(false).build().ok(), is_listed: false }
    }

    pub fn poll(&mut self, players: &mut LocalPlayers) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.is_listed, true) {
            players.find_pads(gilrs.gamepads().map(|(id, _)| usize::from(id) as u32));
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The filter releases a D-pad button only if the state has its press, so that is updated after it.
            gilrs.update(&event);
            if let Some(change) = translate(event.event) {
                players.hear_pad(usize::from(event.id) as u32, change);
            }
        }
        players.hear_sticks();
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(button, _) => PadEvent::Button { key: key(button)?, is_down: true },
        EventType::ButtonReleased(button, _) => PadEvent::Button { key: key(button)?, is_down: false },
        EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => PadEvent::Trigger { side: 0, pull },
        EventType::ButtonChanged(Button::RightTrigger2, pull, _) => PadEvent::Trigger { side: 1, pull },
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::Tilt { side: 0, axis: 0, value },
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::Tilt { side: 0, axis: 1, value },
        EventType::AxisChanged(Axis::RightStickX, value, _) => PadEvent::Tilt { side: 1, axis: 0, value },
        EventType::AxisChanged(Axis::RightStickY, value, _) => PadEvent::Tilt { side: 1, axis: 1, value },
        EventType::Connected => PadEvent::Plugged,
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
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
