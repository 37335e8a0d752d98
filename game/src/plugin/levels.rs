//! Which scene is in play: the one that the kit loads, or one that the game adds.

use super::{journey::open_or_empty, saves::Saves, Pawnkit};
use crate::{
    control::MOST_PLAYERS,
    engine::*,
    files::FileError,
    level::{missing_assets, Level, Loaders},
    nodes,
    platform::IS_IN_BROWSER,
    sim::{Prepared, Progress},
    ui::SettingsFile,
};
use fyrox::{
    plugin::PluginContext,
    scene::{Scene, SceneContainer},
};
use std::path::PathBuf;

impl Pawnkit {
    /// Opens the level, or sets the playtest's scene. Nothing starts yet.
    pub(super) fn open(&mut self, ctx: &mut PluginContext, chosen: Option<&str>) -> Result<(), FileError> {
        self.session.dt = self.scenario.as_ref().map_or(ctx.dt, |scenario| 1.0 / scenario.staging().rate);
        // The editor's Play button names a level, which a game that loads its own deals with itself.
        let chosen = chosen.filter(|_| !self.options.is_level_required);
        self.session.level = self.options.level.clone().map(|own| chosen.map_or(own, PathBuf::from));
        self.set_up(ctx);
        self.gather_players()?;
        #[cfg(feature = "net")]
        if self.is_joining() {
            self.session.level = None;
            self.enter(ctx, Prepared::new(Level::empty()));
            self.session.is_own_scene_spare = true;
            return Ok(());
        }
        let project = self.project();
        if let Some(scenario) = &self.scenario {
            self.session.level = scenario.level(&project);
            self.session.is_staged = true;
        }
        let has_nothing_to_open = self.session.level.is_none() && self.scenario.is_none();
        if has_nothing_to_open && !self.options.is_headless {
            return Ok(());
        }
        let level = match self.load(ctx) {
            Err(error) if !self.options.is_level_required && self.scenario.is_none() => {
                Level { faults: vec![error.to_string()], ..Level::empty() }
            }
            loaded => loaded?,
        };
        self.enter(ctx, Prepared::new(level));
        self.session.is_own_scene_spare = has_nothing_to_open;
        let level = self.level_key();
        let settings = &self.players.rules.settings;
        self.input_log.as_mut().map_or(Ok(()), |log| log.begin(level.as_deref(), self.options.players, settings))
    }

    fn gather_players(&mut self) -> Result<(), FileError> {
        let staging = self.scenario.as_ref().map(|scenario| scenario.staging());
        let count = staging.as_ref().map_or(self.options.players, |staging| staging.players);
        match (self.options.check_players(count), staging) {
            (Err(cause), Some(staging)) => return Err(FileError::new(staging.file, cause)),
            (Err(cause), None) => self.session.early_faults.push(cause),
            (Ok(()), _) => {}
        }
        self.options.players = count.clamp(1, self.players.rules.most_players);
        self.players.gather(self.options.players);
        if self.options.is_headless || self.scenario.is_some() {
            // No real pads are read, so each player has one that is made up.
            self.players.find_pads(0..MOST_PLAYERS as u32);
        }
        Ok(())
    }

    /// Reads the settings and the bindings. It runs at the start, and again after a hot reload.
    pub(super) fn set_up(&mut self, ctx: &PluginContext) {
        self.players.rules.has_hud = self.options.has_hud;
        self.players.rules.has_menu = self.options.has_menu;
        // A playtest presses the keys that its file names.
        self.players.rules.avoids_browser_keys = IS_IN_BROWSER && self.scenario.is_none();
        self.players.rules.allows_joining = self.options.allows_joining;
        self.players.rules.most_players = self.options.most_players.clamp(1, MOST_PLAYERS);
        self.session.is_drawn |= !self.options.is_headless;
        self.players.list_droppable_pawns(ctx.resource_manager);
        self.load_settings();
        #[cfg(feature = "hot-reload")]
        self.watch_files();
        let project = self.project();
        self.session.early_faults.extend(self.players.load_bindings(&project));
    }

    pub(super) fn load(&mut self, ctx: &PluginContext) -> Result<Level, FileError> {
        let project = self.project();
        match self.scenario.as_mut().filter(|_| self.session.is_staged) {
            Some(scenario) => scenario.set_scene(Loaders::of(&project, ctx)),
            None => open_or_empty(self.session.level.as_deref(), Loaders::of(&project, ctx)),
        }
    }

    /// Puts a level in play, in place of the last that the kit has loaded.
    pub(super) fn enter(&mut self, ctx: &mut PluginContext, prepared: Prepared) {
        let Prepared { mut level, placed, resumption, has_arrivals } = prepared;
        self.session.journal = self.session.shared_mut().and_then(|shared| shared.journal.take()).unwrap_or_default();
        self.remove_own_scene(ctx.scenes);
        self.session.early_faults.append(&mut level.faults);
        self.session.own_scene = ctx.scenes.add(level.scene);
        self.adopt(self.session.own_scene, ctx.scenes);
        let session = &mut self.session;
        session.is_own_scene_spare = false;
        session.placed = Some(placed);
        session.has_arrivals = has_arrivals;
        if let Some(saved) = &resumption {
            session.progress =
                Progress { clock: saved.clock, first_controller: saved.first_controller, has_begun: true };
            session.hud = saved.hud.clone();
        }
        session.resumption = resumption;
    }

    /// A scene that the game has added is the game's to remove, but must not go on beside the next level.
    pub(super) fn leave_games_scene(&mut self, scenes: &mut SceneContainer) {
        if let Some(scene) = scenes.try_get_mut(self.session.scene).ok().filter(|_| !self.session.plays_own_scene()) {
            scene.enabled.set_value_silent(false);
            scene.graph.sound_context.state().pause(true);
        }
    }

    /// Turns to the first enabled scene, if the game has removed or disabled the one in play.
    /// Returns whether there is one to play.
    pub(crate) fn follow_scenes(&mut self, scenes: &mut SceneContainer) -> bool {
        self.session.notice_loss();
        let session = &self.session;
        let is_playable = scenes.try_get(session.scene).is_ok_and(|scene| *scene.enabled || session.is_paused);
        if is_playable && !session.is_own_scene_spare {
            return true;
        }
        let other = scenes.pair_iter().find(|&(handle, scene)| *scene.enabled && handle != session.scene);
        let Some((found, scene)) = other else { return is_playable };
        self.session.early_faults.extend(missing_assets(scene));
        if std::mem::take(&mut self.session.is_own_scene_spare) {
            self.remove_own_scene(scenes);
        }
        self.adopt(found, scenes);
        true
    }

    /// The engine's name for the level's file.
    pub(super) fn level_key(&mut self) -> Option<PathBuf> {
        let project = self.project();
        self.session.level.as_ref().map(|level| project.key(level))
    }

    fn adopt(&mut self, scene: Handle<Scene>, scenes: &mut SceneContainer) {
        if let Ok(left) = scenes.try_get_mut(self.session.scene) {
            self.session.cameras.let_go_of_nodes(&mut left.graph);
        }
        #[cfg(feature = "hot-reload")]
        self.edits.enter(&scenes[scene].graph);
        self.session.turn_to(scene);
        self.session.lifeline = Some(nodes::comings_and_goings(&mut scenes[scene].graph));
        self.players.begin_level();
    }

    fn remove_own_scene(&mut self, scenes: &mut SceneContainer) {
        if scenes.is_valid_handle(self.session.own_scene) {
            scenes.remove(self.session.own_scene);
        }
    }

    fn load_settings(&mut self) {
        if let Some(staging) = self.scenario.as_ref().map(|scenario| scenario.staging()) {
            self.players.give_settings(staging.settings.clone());
            self.players.set_window(staging.screen);
        } else if !self.options.is_headless {
            self.players.rules.settings_file = SettingsFile::of_game(&self.options.title);
            self.saves.folder = Saves::folder_of(&self.options.title);
        }
        if self.players.rules.settings_file.0.is_some() {
            let loaded = self.players.rules.settings_file.load();
            self.players
                .give_settings(loaded.map_err(|fault| self.session.early_faults.push(fault)).unwrap_or_default());
        }
    }
}
