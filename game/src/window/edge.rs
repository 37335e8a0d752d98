use super::{
    cursor::{CursorGrip, Wish},
    gamepad::Gamepads,
    limiter::Limiter,
    os_events::{translate, typed},
    picture::{is_software, picture_quality, turn_off_anisotropy},
    split_screen::SplitScreen,
    touch::Touches,
};
use crate::{
    control::Cursor,
    engine::*,
    input::{Device, Mouse, RawInput},
    math::Vec2,
    platform::IS_IN_BROWSER,
    player::LocalPlayers,
    ui::{Quality, Settings},
};
use fyrox::{
    engine::GraphicsContext,
    event::{DeviceEvent, Event, WindowEvent},
    window::Fullscreen,
};

#[derive(Default)]
pub(crate) struct Window {
    gamepads: Option<Gamepads>,
    pub split: SplitScreen,
    mouse: Mouse,
    touches: Touches,
    grip: CursorGrip,
    limiter: Limiter,
    /// Whether the mouse has been told the window's place and scale, which are slow to ask for.
    is_measured: bool,
    quality: Option<Quality>,
    is_software: Option<bool>,
    is_full_screen: Option<bool>,
    /// The level's own physics step, while a stall overrules it.
    own_physics_step: Option<Option<f32>>,
}

impl Window {
    /// Adds the input that an event of the system's stands for.
    pub fn hear(&mut self, event: &Event<()>, players: &mut LocalPlayers) {
        let inputs: [Option<RawInput>; 2] = match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } if !self.touches.is_any_down() => {
                // A browser gives pixels, of which a dense screen has more.
                let scale = if IS_IN_BROWSER { self.mouse.scale } else { 1.0 };
                [self.mouse.report(Vec2::new(delta.0 as f32, delta.1 as f32) / scale), None]
            }
            Event::WindowEvent { event, .. } => [self.follow(event), translate(event, self.mouse.scale)],
            _ => return,
        };
        inputs.into_iter().flatten().chain(typed(event)).for_each(|input| players.hear(Device::Keyboard, input));
    }

    /// Keeps up with the window and its cursor. Returns a touch, or the motion of a pointer that has only a cursor.
    fn follow(&mut self, event: &WindowEvent) -> Option<RawInput> {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.grip.is_in_window = true;
                return self.mouse.cursor_moved(Vec2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::CursorLeft { .. } => {
                self.grip.is_in_window = false;
                self.mouse.lose_cursor();
            }
            WindowEvent::Touch(touch) => return self.touches.translate(touch),
            WindowEvent::Focused(has_focus) => self.grip.focus_changed(*has_focus),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.is_measured = false;
            }
            _ => {}
        }
        None
    }

    /// Adds what has no event of the window's: the gamepads, and its size.
    pub fn poll(&mut self, graphics: &GraphicsContext, players: &mut LocalPlayers) {
        self.gamepads.get_or_insert_with(Gamepads::new).poll(players);
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        let size = graphics.renderer.get_frame_bounds();
        if size != players.first().viewport.window {
            players.hear(Device::Keyboard, RawInput::Screen(size));
        }
        if !std::mem::replace(&mut self.is_measured, true) {
            let corner = graphics.window.inner_position().ok();
            self.mouse.window_corner =
                corner.filter(|_| !IS_IN_BROWSER).map(|corner| Vec2::new(corner.x as f32, corner.y as f32));
            self.mouse.scale = graphics.window.scale_factor() as f32;
        }
    }

    /// `pointer` is where the cursor was before it was captured, and where it is put back.
    pub fn set_cursor(&mut self, graphics: &GraphicsContext, cursor: Cursor, is_hidden: bool, pointer: Vec2) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        let wish = Wish { cursor, is_hidden, is_absolute: self.mouse.is_absolute() };
        if self.grip.set(&graphics.window, wish, pointer) {
            self.mouse.lose_cursor();
        }
        self.mouse.has_echo = self.grip.has_echo;
    }

    /// `may_resize` is off in a playtest, whose window has the size that its file gives.
    pub fn apply(&mut self, graphics: &mut GraphicsContext, graph: &mut Graph, settings: &Settings, may_resize: bool) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        if self.quality.replace(settings.quality) != Some(settings.quality) {
            let quality = picture_quality(settings.quality, &graphics.renderer);
            fyrox::core::log::Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        if *self.is_software.get_or_insert_with(|| is_software(&graphics.renderer)) {
            turn_off_anisotropy(graph);
        }
        let was_full_screen = self.is_full_screen.replace(settings.full_screen).unwrap_or(false);
        if may_resize && was_full_screen != settings.full_screen {
            set_full_screen(&graphics.window, settings.full_screen);
        }
    }

    /// `limited_over` is the tick's length, if the limiter is on.
    pub fn set_volume(
        &mut self,
        graphics: &GraphicsContext,
        graph: &mut Graph,
        volume: f32,
        limited_over: Option<f32>,
    ) {
        if let GraphicsContext::Initialized(_) = graphics {
            let wanted = volume * volume;
            let gain = limited_over.map_or(wanted, |dt| self.limiter.limit(graph, wanted, dt));
            graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(gain);
        }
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

fn set_full_screen(window: &fyrox::window::Window, is_on: bool) {
    // The page has buttons beside the canvas, and deals with a browser's refusal.
    #[cfg(target_arch = "wasm32")]
    if let Some(page) = crate::page::page() {
        return page.set_full_screen(is_on);
    }
    window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
}
