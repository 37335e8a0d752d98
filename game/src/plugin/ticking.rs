//! The plugin's share of each tick and each frame.

use super::{Pawnkit, PlayerState};
use crate::{
    control::{pawn_at, Cursor, PlayerController},
    engine::*,
    files::FileError,
    input::RawInput,
    player::LocalPlayer,
};
use fyrox::{plugin::PluginContext, scene::Scene};

/// After a stall the game catches up by at most so many seconds.
const MOST_LAG: f32 = 0.25;
/// An executor that passes a whole stall as one tick has it cut to this, in seconds.
const LONGEST_TICK: f32 = 0.1;

impl Pawnkit {
    pub(super) fn before_physics(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        if !self.follow_scenes(ctx.scenes) {
            self.players.drop_events();
            return Ok(());
        }
        let last_dt = self.session.dt;
        self.measure_tick(ctx);
        self.tend_network(ctx, self.options.has_steady_ticks || self.session.dt == last_dt)?;
        let is_ready = self.get_ready(ctx)? && {
            self.lift_curtain(ctx.dt);
            self.share_level(ctx)?
        };
        if !is_ready {
            self.pause(&mut ctx.scenes[self.session.scene], true);
            return Ok(());
        }
        self.log_input();
        self.with_running(ctx, |running| running.before_physics());
        self.players.drop_events();
        self.pause(&mut ctx.scenes[self.session.scene], self.players.is_pausing());
        self.post_messages(ctx);
        Ok(())
    }

    /// Does what scripts and the playtest have asked for. Returns whether the tick can be played.
    fn get_ready(&mut self, ctx: &mut PluginContext) -> Result<bool, FileError> {
        for chore in std::mem::take(&mut self.session.chores) {
            self.with_running(ctx, |running| chore(&mut running.sim.tick));
        }
        while self.run_errands(ctx) {
            let Some(mut scenario) = self.scenario.take() else { return Ok(true) };
            let is_done = self.with_running(ctx, |running| scenario.cue(&mut running.sim.tick, running.players));
            self.scenario = Some(scenario);
            if is_done.unwrap_or(Ok(true))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn after_physics(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        if self.session.journey.is_some() {
            return Ok(());
        }
        if !self.session.is_paused {
            self.with_running(ctx, |running| running.after_physics());
        }
        if let Ok(scene) = ctx.scenes.try_get_mut(self.session.scene) {
            let volume = self.players.at_keyboard().settings.volume;
            self.window.set_volume(
                ctx.graphics_context,
                &mut scene.graph,
                volume,
                self.options.has_limiter.then_some(ctx.dt),
            );
        }
        self.let_scenario_observe(ctx)
    }

    pub(super) fn before_frame(&mut self, ctx: &mut PluginContext) {
        let share = if self.session.is_paused { 1.0 } else { (*ctx.lag / ctx.dt).clamp(0.0, 1.0) };
        self.session.drawn = self.with_running(ctx, |running| running.draw(share)).flatten();
        let Ok(scene) = ctx.scenes.try_get_mut(self.session.scene) else { return };
        if self.session.is_paused && !self.options.is_headless {
            scene.enabled.set_value_silent(true);
        }
        let is_played = self.scenario.is_none();
        let holder = self.players.at_keyboard();
        let state = state_of(holder, &scene.graph).filter(|_| is_played);
        let pawn = state.and_then(|state| pawn_at(&scene.graph, state.pawn));
        let is_hidden = pawn.is_some_and(|pawn| !*pawn.show_cursor) && !holder.menu.is_open && holder.devices.has_focus;
        let cursor = state.map_or(Cursor::Free, |state| state.cursor);
        let pointer = holder.viewport.corner() + holder.devices.pointer();
        self.window.set_cursor(ctx.graphics_context, cursor, is_hidden, pointer);
        self.window.apply(ctx.graphics_context, &mut scene.graph, &holder.settings, is_played);
        let views = self.session.cameras.window_cameras().zip(self.players.seated().map(|player| player.viewport));
        self.window.split.arrange(ctx.graphics_context, (self.session.scene, scene), views);
    }

    /// The first player's.
    pub(crate) fn player_state(&self, graph: &Graph) -> Option<PlayerState> {
        state_of(self.players.first(), graph)
    }

    /// Ends the run when the scenario does.
    pub(super) fn let_scenario_observe(&mut self, ctx: &PluginContext) -> Result<(), FileError> {
        let Some(scene) = ctx.scenes.try_get(self.session.scene).ok().filter(|_| self.scenario.is_some()) else {
            return Ok(());
        };
        let states: Vec<PlayerState> =
            self.players.seated().filter_map(|player| state_of(player, &scene.graph)).collect();
        let Some((scenario, shared)) = self.scenario.as_mut().zip(self.session.shared_mut()) else { return Ok(()) };
        self.session.is_over = scenario.observe(&scene.graph, shared, &states)? || self.players.wants_quit;
        if self.session.is_over {
            scenario.finish()?;
        }
        Ok(())
    }

    fn measure_tick(&mut self, ctx: &mut PluginContext) {
        self.session.dt = ctx.dt;
        if !self.options.has_steady_ticks && self.scenario.is_none() {
            *ctx.lag = ctx.lag.min(MOST_LAG);
            self.session.dt = ctx.dt.min(LONGEST_TICK);
        }
        let graph = &mut ctx.scenes[self.session.scene].graph;
        self.window.limit_physics_step(graph, (self.session.dt < ctx.dt).then_some(LONGEST_TICK));
    }

    fn log_input(&mut self) {
        let Some(log) = &mut self.input_log else { return };
        let events: Vec<(u32, RawInput)> = self.players.waiting_events().collect();
        if let Err(error) = log.add_tick(&events) {
            self.session.early_faults.push(error.to_string());
            self.input_log = None;
        }
    }

    fn post_messages(&mut self, ctx: &PluginContext) {
        let scripted =
            ctx.script_processor.scripted_scenes.iter().find(|scripted| scripted.handle == self.session.scene);
        if let Some((scripted, shared)) = scripted.zip(self.session.shared_mut()) {
            shared.outbox.drain(..).for_each(|message| scripted.message_sender.send(message));
        }
    }

    /// A disabled scene runs no script and no physics. It is enabled again for each frame, to be drawn.
    fn pause(&mut self, scene: &mut Scene, is_paused: bool) {
        if is_paused || self.session.is_paused {
            scene.enabled.set_value_silent(!is_paused);
            scene.graph.sound_context.state().pause(is_paused);
        }
        self.session.is_paused = is_paused;
    }
}

#[cfg(not(feature = "net"))]
impl Pawnkit {
    fn tend_network(&mut self, _: &mut PluginContext, _: bool) -> Result<(), FileError> {
        if let Some(shared) = self.session.shared_mut().filter(|shared| shared.standing.request.is_some()) {
            shared.standing.request = None;
            shared.report("This game cannot host or join. Turn on Pawnkit's feature `net`.".to_owned());
        }
        Ok(())
    }

    fn share_level(&mut self, _: &mut PluginContext) -> Result<bool, FileError> {
        Ok(true)
    }
}

fn state_of(player: &LocalPlayer, graph: &Graph) -> Option<PlayerState> {
    let controller = graph.try_get_script_of::<PlayerController>(player.controller).ok()?;
    Some(PlayerState {
        index: player.index,
        viewport: player.viewport,
        pawn: controller.pawn(),
        cursor: player.cursor(graph, controller),
        view: controller.view(),
    })
}
