//! The plugin's dealings with the web page.

use super::Pawnkit;
use crate::{
    input::{Device, Key, RawInput},
    level::Project,
    page::{open_site, page},
    script::Destination,
};
use fyrox::{asset::manager::ResourceManager, engine::GraphicsContext, platform::web::WindowExtWebSys};

const FOREIGN_PAGE: &str = "This page does not bring the game's files, so the kit has no bindings and can open no \
    level or prefab. Build the site with `pawnkit-web`.";

impl Pawnkit {
    pub(super) fn open_site(&self, resources: &ResourceManager) {
        if page().is_some() {
            open_site(self.options.project.clone().unwrap_or_else(Project::find), resources);
        }
    }

    /// Call it before each tick.
    pub(super) fn hear_page(&mut self, resources: &ResourceManager) {
        let is_first_tick = !std::mem::replace(&mut self.page.has_begun, true);
        let Some(page) = page() else {
            return self.session.early_faults.extend(is_first_tick.then(|| FOREIGN_PAGE.to_owned()));
        };
        if is_first_tick && page.is_touched() {
            self.players.hear(Device::Keyboard, RawInput::Lift(0));
        }
        if page.take_escape() && !self.players.at_keyboard().menu.is_open {
            self.players.hear(Device::Keyboard, RawInput::Press(Key::Escape));
            self.players.hear(Device::Keyboard, RawInput::Release(Key::Escape));
        }
        if let Some(level) = self.page.drops.poll(&page, resources) {
            self.players.close_menus();
            self.with_tick(|tick| tick.open_level(Destination::new(level).afresh()));
        }
    }

    /// Call it before each frame.
    pub(super) fn show_on_page(&self, graphics: &GraphicsContext) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        // The browser stretches the canvas, and leaves the number of its pixels to us.
        let (width, height) = graphics.renderer.get_frame_size();
        if let Some(canvas) = graphics.window.canvas().filter(|it| (it.width(), it.height()) != (width, height)) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        let holder = self.players.at_keyboard();
        page().inspect(|page| page.show(&holder.canvas.text(), holder.menu.is_open));
    }
}
