//! Playing in a window, with the engine's own event loop.

use crate::{
    playtest::new_engine,
    plugin::{fail, Pawnkit},
};
use fyrox::{
    dpi::{LogicalSize, PhysicalSize},
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};

/// A display that a window can be opened on.
pub(super) struct Display(EventLoop<()>);

/// An executor that lacks only its plugin.
pub(super) struct Windowed(Executor);

impl Display {
    pub fn open() -> Option<Self> {
        EventLoop::new().ok().map(Self)
    }

    pub fn window_for(self, kit: &mut Pawnkit) -> Windowed {
        let mut window =
            WindowAttributes::default().with_title(&kit.options.title).with_inner_size(LogicalSize::new(1280, 720));
        let mut rate = Executor::DEFAULT_UPDATE_RATE;
        if let Some(staging) = kit.scenario.as_ref().map(|scenario| scenario.staging()) {
            let size = PhysicalSize::new(staging.screen.x as u32, staging.screen.y as u32);
            window = window.with_inner_size(size).with_resizable(false);
            rate = staging.rate;
        }
        let graphics = GraphicsContextParams { window_attributes: window, ..Default::default() };
        let mut executor = Executor::from_params(Some(self.0), graphics.clone());
        *executor = new_engine(kit.project(), graphics);
        executor.set_desired_update_rate(rate);
        executor.set_throttle_threshold(f32::MAX);
        executor.set_resource_hot_reloading_enabled(false);
        Windowed(executor)
    }
}

impl Windowed {
    pub fn play(self, kit: Pawnkit) {
        self.run(|executor| executor.add_plugin(kit));
    }

    pub fn run(mut self, add_plugin: impl FnOnce(&mut Executor)) {
        add_plugin(&mut self.0);
        explain_missing_graphics();
        self.0.run();
    }
}

/// The engine panics when it cannot get OpenGL.
fn explain_missing_graphics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref::<String>() {
        Some(words) if words.starts_with("Unable to initialize graphics context") => fail(&format!(
            "the window cannot be drawn. It needs OpenGL 3.3; install your graphics driver or Mesa. ({words})"
        )),
        _ => usual(panic),
    }));
}
