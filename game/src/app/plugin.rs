//! The engine's calls to the plugin, and a level's life between them.

use super::{world::Memory, Pawnkit};
use crate::{
    control::{pawn_at, Cursor, PlayerController, View},
    engine::*,
    files::FileError,
    level::{add_light_if_dark, missing_assets, open_level, Level, Loaders, MendingLoader},
    playtest::Recorder,
    ui::SettingsFile,
};
use fyrox::{
    core::log::Log,
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
};
use std::{path::PathBuf, sync::Arc};

/// After a stall the game catches up by at most so many seconds.
const MOST_LAG: f32 = 0.25;
/// An executor that passes a whole stall as one tick has it cut to this, in seconds.
const LONGEST_TICK: f32 = 0.1;

impl Pawnkit {
    /// Reads the settings and the bindings. It runs at the start, and again after a hot reload.
    fn set_desk(&mut self, ctx: &PluginContext) {
        (self.desk.has_hud, self.desk.has_menu) = (self.options.has_hud, self.options.has_menu);
        self.desk.is_drawn |= !self.options.is_headless;
        self.desk.dropper.list(ctx.resource_manager);
        if let Some(director) = &self.director {
            (self.desk.settings, self.desk.devices.screen) =
                (director.playtest.settings.clone(), director.playtest.screen);
        } else if !self.options.is_headless {
            self.desk.settings_file = SettingsFile::of_game(&self.options.title);
        }
        if self.desk.settings_file.0.is_some() {
            self.desk.settings =
                self.desk.settings_file.load().map_err(|fault| self.play.early_faults.push(fault)).unwrap_or_default();
        }
        let project = self.project();
        self.watch_files();
        self.play.early_faults.extend(self.desk.load_bindings(&project));
    }

    pub(super) fn load(&mut self, ctx: &PluginContext) -> Result<Level, FileError> {
        let project = self.project();
        let loaders = Loaders {
            project: &project,
            resources: ctx.resource_manager,
            scripts: ctx.serialization_context,
            types: ctx.dyn_type_constructors,
        };
        match (&mut self.director, &self.play.level) {
            (Some(director), _) => director.set_scene(loaders),
            (None, Some(path)) => open_level(path, loaders),
            (None, None) => Ok(Level::empty()),
        }
    }

    pub(super) fn enter(&mut self, ctx: &mut PluginContext, mut level: Level) {
        if self.play.owns_scene && ctx.scenes.is_valid_handle(self.play.scene) {
            ctx.scenes.remove(self.play.scene);
        }
        add_light_if_dark(&mut level.scene);
        self.play.early_faults.append(&mut level.faults);
        self.saves.enter(&level.scene.graph);
        self.adopt(ctx.scenes.add(level.scene), true);
    }

    fn adopt(&mut self, scene: Handle<Scene>, owns_scene: bool) {
        let play = &mut self.play;
        (play.scene, play.owns_scene, play.memory, play.index, play.is_paused) =
            (scene, owns_scene, Memory::default(), None, false);
        self.desk.begin_level();
    }

    /// Opens the level, or sets the playtest's scene. Nothing starts yet.
    pub(super) fn open(&mut self, ctx: &mut PluginContext, chosen: Option<&str>) -> Result<(), FileError> {
        self.play.dt = self.director.as_ref().map_or(ctx.dt, |director| 1.0 / director.playtest.rate as f32);
        // The editor's Play button names a level, which a game that loads its own deals with itself.
        self.play.level = self
            .options
            .level
            .clone()
            .map(|own| chosen.filter(|_| !self.options.is_level_required).map_or(own, PathBuf::from));
        self.set_desk(ctx);
        if self.play.level.is_none() && self.director.is_none() && !self.options.is_headless {
            return Ok(());
        }
        let level = match self.load(ctx) {
            Err(error) if !self.options.is_level_required && self.director.is_none() => {
                Level { faults: vec![error.to_string()], ..Level::empty() }
            }
            loaded => loaded?,
        };
        self.enter(ctx, level);
        if let Some(path) = self.options.record_to.clone() {
            let level = self.play.level.clone().map(|level| self.project().key(&level));
            self.recorder = Some(Recorder::create(&path, level.as_deref(), 60.0, &self.desk.settings)?);
        }
        Ok(())
    }

    /// The possessed pawn, the cursor's mode and the view.
    pub(super) fn player_state(&self, graph: &Graph) -> Option<(Handle<Node>, Cursor, View)> {
        let player = graph.try_get_script_of::<PlayerController>(self.player()).ok()?;
        Some((player.pawn(), self.desk.cursor(graph, player), player.view()))
    }

    pub(super) fn failed_expectations(&self) -> Vec<FileError> {
        self.director.as_ref().map(|director| director.failures()).unwrap_or_default()
    }

    /// Writes a playtest's line of trace, and ends the run after the last.
    pub(super) fn trace(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        let graph = &ctx.scenes[self.play.scene].graph;
        let state = self.player_state(graph).unwrap_or_default();
        let (Some(director), Some(shared)) = (&mut self.director, self.play.shared_mut()) else { return Ok(()) };
        let (time, is_over) =
            (director.ticks as f64 / director.playtest.rate, director.is_finished() || self.desk.wants_quit);
        if let (Some(trace), Some(journal)) = (&mut director.trace, &mut shared.journal) {
            trace.write((director.ticks, time), graph, &shared.pawns, state, journal)?;
            if is_over {
                trace.finish()?;
            }
        }
        self.play.is_over = is_over;
        Ok(())
    }

    fn tick(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        if !self.play.owns_scene
            && !ctx.scenes.try_get(self.play.scene).is_ok_and(|scene| *scene.enabled || self.play.is_paused)
        {
            let found = ctx.scenes.pair_iter().find(|(_, scene)| *scene.enabled).map(|(handle, _)| handle);
            let Some(found) = found else {
                self.desk.queue.events.clear();
                return Ok(());
            };
            self.play.early_faults.extend(missing_assets(&ctx.scenes[found]));
            self.saves.enter(&ctx.scenes[found].graph);
            self.adopt(found, false);
        }
        self.play.dt = ctx.dt;
        let Ok(scene) = ctx.scenes.try_get_mut(self.play.scene) else { return Ok(()) };
        let may_stall = !self.options.has_steady_ticks && self.director.is_none();
        if may_stall {
            (*ctx.lag, self.play.dt) = (ctx.lag.min(MOST_LAG), ctx.dt.min(LONGEST_TICK));
        }
        self.window.limit_physics_step(&mut scene.graph, (self.play.dt < ctx.dt).then_some(LONGEST_TICK));
        if let Some(director) = &mut self.director {
            director.cue(&mut scene.graph, ctx.resource_manager, self.play.memory.player, &mut self.desk.queue)?;
            director.ticks += 1;
        }
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.add_tick(&self.desk.queue.events)) {
            self.play.early_faults.push(error.to_string());
            self.recorder = None;
        }
        self.in_world(ctx, |world| world.before_physics());
        self.desk.queue.events.clear();
        self.pause(&mut ctx.scenes[self.play.scene], self.desk.menu.is_open);
        let sender = ctx.script_processor.scripted_scenes.iter().find(|scripted| scripted.handle == self.play.scene);
        if let (Some(scripted), Some(shared)) = (sender, self.play.shared_mut()) {
            shared.outbox.drain(..).for_each(|message| scripted.message_sender.send(message));
        }
        Ok(())
    }

    /// A disabled scene runs no script and no physics. It is enabled again for each frame, to be drawn.
    fn pause(&mut self, scene: &mut Scene, is_paused: bool) {
        if is_paused || self.play.is_paused {
            scene.enabled.set_value_silent(!is_paused);
            scene.graph.sound_context.state().pause(is_paused);
        }
        self.play.is_paused = is_paused;
    }

    /// Ends a run that has finished or failed.
    fn conclude(&mut self, ctx: &PluginContext, result: Result<(), FileError>) -> GameResult {
        self.play.failure = self.play.failure.take().or(result.err());
        self.play.is_over |= self.play.failure.is_some() || (self.desk.wants_quit && self.director.is_none());
        match &self.play.failure {
            Some(failure) if !self.options.is_headless => super::cli::fail(failure),
            _ if self.play.is_over && !self.options.is_headless && !self.failed_expectations().is_empty() => {
                std::process::exit(super::cli::list_failures(&self.failed_expectations()).into())
            }
            _ if self.play.is_over => ctx.loop_controller.exit(),
            _ => {}
        }
        Ok(())
    }
}

impl Plugin for Pawnkit {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        MendingLoader::install(ctx.resource_manager);
        for kind in &self.options.kinds.0 {
            if let Err(clash) = ctx
                .serialization_context
                .script_constructors
                .add_custom(kind.id, kind.constructor(self.assembly_name()))
            {
                Log::err(format!("The script is not registered: {clash}. Give it a `type_uuid` of its own."));
            }
        }
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<Editors>) {
        self.options.kinds.0.iter().for_each(|kind| (kind.editors)(&editors));
    }

    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        let opened = self.open(&mut ctx, scene_path).and_then(|()| {
            if self.director.is_none() {
                return Ok(());
            }
            self.in_world(&mut ctx, |_| ());
            self.trace(&mut ctx)
        });
        self.conclude(&ctx, opened)
    }

    fn on_loaded(&mut self, ctx: PluginContext) -> GameResult {
        // The editor reloads the plugin too, but never starts it.
        if self.play.scene.is_some() {
            self.set_desk(&ctx);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.play.is_over {
            return Ok(());
        }
        self.apply_saved_files(ctx);
        if !self.options.is_headless && self.director.is_none() {
            self.window.poll(ctx.graphics_context, &self.desk.devices, &mut self.desk.queue);
        }
        let played = self.tick(ctx);
        self.conclude(ctx, played)
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.play.is_over || self.play.index.is_none() {
            return Ok(());
        }
        if !self.play.is_paused {
            self.in_world(ctx, |world| world.after_physics());
        }
        let traced = if self.director.is_some() { self.trace(ctx) } else { Ok(()) };
        self.conclude(ctx, traced)
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        match &mut self.director {
            // The window may be closed before a playtest ends.
            Some(director) if matches!(event, Event::LoopExiting) => {
                let flushed = director.trace.as_mut().map_or(Ok(()), |trace| trace.finish());
                self.play.is_over = true;
                return self.conclude(&ctx, flushed);
            }
            Some(_) => {}
            None if matches!(event, Event::LoopExiting) => {
                let written = self.recorder.as_mut().map_or(Ok(()), Recorder::finish);
                return self.conclude(&ctx, written);
            }
            None => self.window.hear(event, &mut self.desk.queue),
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut ctx: PluginContext) -> GameResult {
        let share = if self.play.is_paused { 1.0 } else { (*ctx.lag / ctx.dt).clamp(0.0, 1.0) };
        if self.play.index.is_none() {
            return Ok(());
        }
        self.play.drawn = self.in_world(&mut ctx, |world| world.draw(share)).flatten();
        let Ok(scene) = ctx.scenes.try_get_mut(self.play.scene) else { return Ok(()) };
        if self.play.is_paused && !self.options.is_headless {
            scene.enabled.set_value_silent(true);
        }
        let (pawn, cursor, _) = self.player_state(&scene.graph).filter(|_| self.director.is_none()).unwrap_or((
            Handle::NONE,
            Cursor::Free,
            View::default(),
        ));
        let is_hidden = pawn_at(&scene.graph, pawn).is_some_and(|pawn| !*pawn.show_cursor)
            && !self.desk.menu.is_open
            && self.desk.devices.has_focus;
        self.window.set_cursor(ctx.graphics_context, cursor, is_hidden, self.desk.devices.pointer());
        self.window.apply(ctx.graphics_context, &mut scene.graph, &self.desk.settings, self.director.is_none());
        Ok(())
    }
}
