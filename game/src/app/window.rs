//! The edge of the operating system: its events in, and the cursor, picture and volume out.

use super::gamepad::Gamepads;
use crate::{
    control::Cursor,
    engine::*,
    input::{Devices, InputQueue, Key, RawInput},
    math::Vec2,
    ui::{Quality, Settings},
};
use fyrox::{
    dpi::PhysicalPosition,
    engine::GraphicsContext,
    event::{DeviceEvent, ElementState, Event, MouseButton, MouseScrollDelta, WindowEvent},
    graphics_gl::server::GlGraphicsServer,
    keyboard::PhysicalKey,
    renderer::{QualitySettings, Renderer, ShadowMapPrecision},
    window::{CursorGrabMode, Fullscreen},
};

/// A touchpad scrolls in pixels. So many are one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct Window {
    gamepads: Option<Gamepads>,
    cursor: Option<(Cursor, bool)>,
    quality: Option<Quality>,
    is_full_screen: Option<bool>,
    /// The level's own physics step, while a stall overrules it.
    own_physics_step: Option<Option<f32>>,
}

pub(super) fn translate(event: &Event<()>) -> Option<RawInput> {
    let button =
        |key: Key, state: ElementState| if state.is_pressed() { RawInput::Press(key) } else { RawInput::Release(key) };
    let event = match event {
        Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
            return Some(RawInput::Motion(Vec2::new(delta.0 as f32, delta.1 as f32)))
        }
        Event::WindowEvent { event, .. } => event,
        _ => return None,
    };
    Some(match event {
        // On gaining focus the system makes up a press for each key that is down, Tab of Alt+Tab among them.
        WindowEvent::KeyboardInput { event, is_synthetic, .. }
            if !(event.repeat || (*is_synthetic && event.state.is_pressed())) =>
        {
            let PhysicalKey::Code(code) = event.physical_key else { return None };
            button(Key::named(&format!("{code:?}"))?, event.state)
        }
        WindowEvent::MouseInput { state, button: which, .. } => {
            let buttons =
                [MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back, MouseButton::Forward];
            let keys = [Key::MouseLeft, Key::MouseRight, Key::MouseMiddle, Key::MouseBack, Key::MouseForward];
            button(keys[buttons.iter().position(|known| known == which)?], *state)
        }
        WindowEvent::CursorMoved { position, .. } => RawInput::Pointer(Vec2::new(position.x as f32, position.y as f32)),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => RawInput::Wheel(*notches),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            RawInput::Wheel(pixels.y as f32 / PIXELS_PER_NOTCH)
        }
        WindowEvent::PinchGesture { delta, .. } => RawInput::Wheel(*delta as f32 * 10.0),
        WindowEvent::Focused(has_focus) => RawInput::Focus(*has_focus),
        _ => return None,
    })
}

impl Window {
    /// Adds what has no event of the window's: the gamepads, and its size.
    pub fn poll(&mut self, graphics: &GraphicsContext, devices: &Devices, queue: &mut InputQueue) {
        self.gamepads.get_or_insert_with(Gamepads::new).poll(queue);
        if let GraphicsContext::Initialized(graphics) = graphics {
            let size = graphics.renderer.get_frame_bounds();
            if size != devices.screen {
                queue.push(RawInput::Screen(size));
            }
        }
    }

    /// `pointer` is where the cursor was before it was captured, and where it is put back.
    pub fn set_cursor(&mut self, graphics: &GraphicsContext, cursor: Cursor, is_hidden: bool, pointer: Vec2) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        if self.cursor == Some((cursor, is_hidden)) {
            return;
        }
        // X11 cannot lock the cursor, and macOS cannot confine it.
        let modes = match cursor {
            Cursor::Free => [CursorGrabMode::None; 2],
            Cursor::Locked => [CursorGrabMode::Locked, CursorGrabMode::Confined],
            Cursor::Confined => [CursorGrabMode::Confined, CursorGrabMode::None],
        };
        if cursor != Cursor::Locked && matches!(self.cursor, Some((Cursor::Locked, _))) && graphics.window.has_focus() {
            // Wayland moves a cursor only while it is still locked.
            let _ = graphics.window.set_cursor_position(PhysicalPosition::new(pointer.x, pointer.y));
        }
        graphics.window.set_cursor_visible(cursor != Cursor::Locked && !is_hidden);
        // A grab fails while the window manager has the pointer, and is tried again in the next frame.
        if modes.into_iter().any(|mode| graphics.window.set_cursor_grab(mode).is_ok()) {
            self.cursor = Some((cursor, is_hidden));
        }
    }

    /// `may_resize` is off in a playtest, whose window has the size that its file gives.
    pub fn apply(&mut self, graphics: &mut GraphicsContext, graph: &mut Graph, settings: &Settings, may_resize: bool) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        if self.quality.replace(settings.quality) != Some(settings.quality) {
            let quality = picture_quality(settings.quality, &graphics.renderer);
            fyrox::core::log::Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        let was_full_screen = self.is_full_screen.replace(settings.full_screen).unwrap_or(false);
        if may_resize && was_full_screen != settings.full_screen {
            graphics.window.set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(settings.volume * settings.volume);
    }

    /// Overrules the length of the physics step, or gives the level its own back.
    pub fn limit_physics_step(&mut self, graph: &mut Graph, seconds: Option<f32>) {
        let step = &mut graph.physics.integration_parameters.get_value_mut_silent().dt;
        *step = self.own_physics_step.take().unwrap_or(*step);
        if seconds.is_some() {
            self.own_physics_step = Some(std::mem::replace(step, seconds));
        }
    }
}

fn picture_quality(quality: Quality, renderer: &Renderer) -> QualitySettings {
    let mut settings = match quality {
        Quality::Auto if is_software(renderer) => QualitySettings::low(),
        Quality::Low => QualitySettings::low(),
        Quality::Medium => QualitySettings::medium(),
        Quality::Auto | Quality::High => QualitySettings::high(),
    };
    settings.fxaa |= quality != Quality::Low;
    // The engine's ambient occlusion draws stripes on far slopes.
    settings.use_ssao = false;
    // With half the bits, or the engine's smallest map, lit faces shadow themselves in spots.
    (settings.csm_settings.precision, settings.csm_settings.size) =
        (ShadowMapPrecision::Full, settings.csm_settings.size.max(1024));
    settings
}

fn is_software(renderer: &Renderer) -> bool {
    use glow::HasContext;
    let Some(server) = renderer.graphics_server().as_any().downcast_ref::<GlGraphicsServer>() else { return false };
    // SAFETY: the renderer's context is current on this thread, and RENDERER is a string in every OpenGL.
    let name = unsafe { server.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"].iter().any(|known| name.contains(known))
}
