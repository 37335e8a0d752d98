//! The engine's calls to the plugin.

use super::Pawnkit;
use crate::{engine::*, level::MendingLoader};
use fyrox::{
    core::log::Log,
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

impl Plugin for Pawnkit {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        MendingLoader::install(ctx.resource_manager);
        #[cfg(target_arch = "wasm32")]
        self.open_site(ctx.resource_manager);
        let constructors = &ctx.serialization_context.script_constructors;
        for kind in &self.options.kinds.0 {
            if let Err(clash) = constructors.add_custom(kind.id, kind.constructor(self.assembly_name())) {
                Log::err(format!("The script is not registered: {clash}. Give it a `type_uuid` of its own."));
            }
        }
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<Editors>) {
        self.options.kinds.0.iter().for_each(|kind| (kind.editors)(&editors));
    }

    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        let mut opened = self.open(&mut ctx, scene_path);
        if opened.is_ok() && self.scenario.is_some() {
            self.with_running(&mut ctx, |_| ());
            opened = self.let_scenario_observe(&ctx);
        }
        self.conclude(&ctx, opened)
    }

    fn on_loaded(&mut self, ctx: PluginContext) -> GameResult {
        // The editor reloads the plugin too, but never starts it.
        if self.session.scene.is_some() {
            self.set_up(&ctx);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.session.is_over {
            return Ok(());
        }
        #[cfg(feature = "hot-reload")]
        self.apply_saved_files(ctx);
        if !self.options.is_headless && self.scenario.is_none() {
            self.window.poll(ctx.graphics_context, &mut self.players);
            #[cfg(target_arch = "wasm32")]
            self.hear_page(ctx.resource_manager);
        }
        let played = self.before_physics(ctx);
        self.conclude(ctx, played)
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.session.is_over || self.session.started.is_none() {
            return Ok(());
        }
        let played = self.after_physics(ctx);
        self.conclude(ctx, played)
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        if !matches!(event, Event::LoopExiting) {
            if self.scenario.is_none() {
                self.window.hear(event, &mut self.players);
            }
            return Ok(());
        }
        #[cfg(feature = "net")]
        self.network.end();
        // The window may be closed before a playtest ends.
        self.session.is_over |= self.scenario.is_some();
        let traced = self.scenario.as_mut().map_or(Ok(()), |scenario| scenario.finish());
        let recorded = self.input_log.as_mut().map_or(Ok(()), |log| log.finish());
        self.conclude(&ctx, traced.and(recorded))
    }

    fn before_rendering(&mut self, mut ctx: PluginContext) -> GameResult {
        if self.session.started.is_some() && self.options.is_presented {
            self.before_frame(&mut ctx);
        }
        #[cfg(target_arch = "wasm32")]
        self.show_on_page(ctx.graphics_context);
        Ok(())
    }
}
