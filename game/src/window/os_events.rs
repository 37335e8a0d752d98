//! The window's events as raw input.

use crate::{
    input::{Key, RawInput},
    math::Vec2,
};
use fyrox::{
    event::{ElementState, Event, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::PhysicalKey,
};

/// A touchpad scrolls in pixels. So many points are one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;
const NOTCHES_PER_PINCH: f32 = 10.0;

/// `scale` is the screen's pixels to a point.
pub(super) fn translate(event: &WindowEvent, scale: f32) -> Option<RawInput> {
    Some(match event {
        // On gaining focus the system makes up a press for each key that is down, Tab of Alt+Tab among them.
        WindowEvent::KeyboardInput { event, is_synthetic, .. }
            if !(event.repeat || (*is_synthetic && event.state.is_pressed())) =>
        {
            let PhysicalKey::Code(code) = event.physical_key else { return None };
            press_or_release(Key::named(&format!("{code:?}"))?, event.state)
        }
        WindowEvent::MouseInput { state, button, .. } => press_or_release(mouse_key(*button)?, *state),
        WindowEvent::CursorMoved { position, .. } => RawInput::Pointer(Vec2::new(position.x as f32, position.y as f32)),
        WindowEvent::MouseWheel { delta, .. } => RawInput::Wheel(notches(*delta, scale)),
        WindowEvent::PinchGesture { delta, .. } => RawInput::Wheel(*delta as f32 * NOTCHES_PER_PINCH),
        WindowEvent::Focused(has_focus) => RawInput::Focus(*has_focus),
        _ => return None,
    })
}

/// The letters of a key that is pressed or repeats.
pub(super) fn typed(event: &Event<()>) -> impl Iterator<Item = RawInput> + '_ {
    let text = match event {
        Event::WindowEvent { event: WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, .. } => {
            event.text.as_deref().filter(|_| event.state.is_pressed())
        }
        _ => None,
    };
    text.unwrap_or_default().chars().map(RawInput::Text)
}

fn press_or_release(key: Key, state: ElementState) -> RawInput {
    match state {
        ElementState::Pressed => RawInput::Press(key),
        ElementState::Released => RawInput::Release(key),
    }
}

fn mouse_key(button: MouseButton) -> Option<Key> {
    Some(match button {
        MouseButton::Left => Key::MouseLeft,
        MouseButton::Right => Key::MouseRight,
        MouseButton::Middle => Key::MouseMiddle,
        MouseButton::Back => Key::MouseBack,
        MouseButton::Forward => Key::MouseForward,
        MouseButton::Other(_) => return None,
    })
}

fn notches(scroll: MouseScrollDelta, scale: f32) -> f32 {
    match scroll {
        MouseScrollDelta::LineDelta(_, notches) => notches,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / scale / POINTS_PER_NOTCH,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_swipe_scrolls_as_far_on_a_screen_of_any_density() {
        for scale in [1.0, 1.5, 2.0] {
            let swipe = MouseScrollDelta::PixelDelta((0.0, 80.0 * scale).into());

            assert_eq!(notches(swipe, scale), 2.0);
            assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, -1.0), scale), -1.0);
        }
    }
}
