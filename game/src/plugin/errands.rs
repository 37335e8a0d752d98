//! Between two ticks: opening levels, and saving and loading games.

use super::{
    journey::{Journey, Plan},
    Pawnkit,
};
use crate::{
    files::FileError,
    input::RawInput,
    level::{LevelPlaces, Loaders},
    script::{Concluded, Deed, Destination, Errand, Slot},
    sim::{Party, Placed},
    ui::Curtain,
};
use fyrox::plugin::PluginContext;
use std::path::{Path, PathBuf};

/// Seconds that the picture takes to go dark, and to come back.
const FADE: f32 = 0.25;

impl Pawnkit {
    /// Returns whether the next tick can be played. While a level loads none is, so a run is the same however long
    /// that takes.
    pub(super) fn run_errands(&mut self, ctx: &mut PluginContext) -> bool {
        loop {
            if self.session.journey.is_some() && !self.end_journey(ctx) {
                return false;
            }
            let errands = self.session.shared_mut().map(|shared| &mut shared.errands);
            let Some(errand) = errands.filter(|errands| !errands.is_empty()).map(|errands| errands.remove(0)) else {
                return true;
            };
            let _ = self.run_errand(ctx, errand);
        }
    }

    /// A failure has been told of in the game too.
    pub(crate) fn run_errand(&mut self, ctx: &mut PluginContext, errand: Errand) -> Result<(), FileError> {
        let (deed, begun) = match errand {
            Errand::Save(slot) => {
                let saved = self.save(ctx, &slot);
                return self.tell(ctx, Deed::Save, saved);
            }
            Errand::Open(destination) => (Deed::OpenLevel, self.set_off(ctx, destination)),
            Errand::Load(slot) => (Deed::Load, self.begin_to_load(ctx, &slot)),
        };
        match begun {
            Ok(journey) => self.session.journey = Some(journey),
            Err(error) => return self.tell(ctx, deed, Err(error)),
        }
        Ok(())
    }

    /// Waits for the level that is loading, if one is, and puts it in play.
    pub(crate) fn arrive(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        let Some(mut journey) = self.session.journey.take() else { return Ok(()) };
        let Journey { deed, is_staged, .. } = journey;
        let level = journey.level.take();
        let entered = journey.end().map(|prepared| {
            self.leave_games_scene(ctx.scenes);
            self.session.level = level;
            self.session.is_staged = is_staged;
            self.enter(ctx, prepared);
            #[cfg(feature = "hot-reload")]
            self.watch_files();
            if let Some(scenario) = &mut self.scenario {
                scenario.follow_into(&ctx.scenes[self.session.scene].graph, is_staged);
            }
        });
        self.tell(ctx, deed, entered)
    }

    pub(super) fn lift_curtain(&mut self, dt: f32) {
        let darkness = self.players.curtain.map_or(0.0, |curtain| curtain.darkness) - dt / FADE;
        self.players.curtain = (darkness > 0.0).then_some(Curtain { darkness, progress: None });
    }

    /// Where a level's name is looked for.
    pub(super) fn level_places(&mut self) -> LevelPlaces {
        let beside = self.scenario.as_ref().map(|scenario| scenario.staging().folder.to_owned());
        LevelPlaces::new(self.project(), self.session.level.as_deref(), beside)
    }

    /// The level in play as it was opened. Put it back in the session.
    pub(super) fn take_placed(&mut self, ctx: &PluginContext) -> Result<Placed, FileError> {
        let placed = self.session.placed.take();
        placed.map_or_else(|| Ok(Placed::again(self.load(ctx)?, &ctx.scenes[self.session.scene].graph)), Ok)
    }

    /// Returns whether it has ended.
    fn end_journey(&mut self, ctx: &mut PluginContext) -> bool {
        if let Some(journey) = self.session.journey.as_ref().filter(|_| !self.options.is_headless) {
            let before = self.players.curtain.unwrap_or_default();
            // The bar never goes back, and is rebuilt only when it has moved.
            let progress =
                ((journey.progress(ctx.resource_manager) * 100.0).floor() / 100.0).max(before.progress.unwrap_or(0.0));
            let is_over = journey.is_over() && before.darkness == 1.0;
            self.players.curtain =
                Some(Curtain { darkness: (before.darkness + ctx.dt / FADE).min(1.0), progress: Some(progress) });
            if !is_over {
                self.players.drop_events_but(|event| !matches!(event, RawInput::Motion(_) | RawInput::Wheel(_)));
                return false;
            }
        }
        let _ = self.arrive(ctx);
        true
    }

    fn set_off(&mut self, ctx: &mut PluginContext, destination: Destination) -> Result<Journey, FileError> {
        let Destination { level: name, start, is_afresh } = destination;
        let is_again = name.as_os_str().is_empty();
        let missing =
            || FileError::new(&name, "there is no such level. Name a file beside this level or in data/levels.");
        let level =
            if is_again { self.level_key() } else { Some(self.level_places().find(&name).ok_or_else(missing)?) };
        let subject = level.clone().unwrap_or("The level".into());
        if is_again && !self.session.plays_own_scene() {
            return Err(FileError::new(&subject, "the game added this scene itself, so name the level to open."));
        }
        let party = (!is_afresh).then(|| self.with_nodes_at_rest(ctx, |sim| sim.party())).flatten();
        let party: Party = party.transpose().map_err(|cause| FileError::new(&subject, cause))?.unwrap_or_default();
        let staged = (is_again && self.session.is_staged).then(|| self.load(ctx)).transpose()?;
        let plan = Plan { deed: Deed::OpenLevel, level, subject, staged };
        Ok(Journey::begin(plan, self.project(), ctx, move |level, loaders| party.arrive(level, &start, loaders)))
    }

    fn save(&mut self, ctx: &mut PluginContext, slot: &Slot) -> Result<(), FileError> {
        let path = self.saves.path_of(slot)?;
        if !self.session.plays_own_scene() {
            return Err(FileError::new(
                &path,
                "the game added this scene itself, so it cannot be saved. Open it with `open_level`.",
            ));
        }
        let placed = self.take_placed(ctx)?;
        let game = self.with_nodes_at_rest(ctx, |sim| sim.saved_game(&placed)).unwrap_or(Err(String::new()));
        self.session.placed = Some(placed);
        let bytes = game.and_then(|mut game| {
            game.level = self.level_key().unwrap_or_default().to_string_lossy().into_owned();
            game.is_staged = self.session.is_staged;
            game.pack()
        });
        self.saves.write(slot, bytes.map_err(|cause| FileError::new(&path, cause))?)
    }

    fn begin_to_load(&mut self, ctx: &mut PluginContext, slot: &Slot) -> Result<Journey, FileError> {
        let game = self.saves.read(slot)?;
        let subject = self.saves.path_of(slot)?;
        let project = self.project();
        let level = (!game.level.is_empty()).then(|| self.find_saved_level(Path::new(&game.level)));
        let missing = || FileError::new(&subject, format!("its level, {}, is missing. Put that back.", game.level));
        let level = level.map(|found| found.ok_or_else(missing)).transpose()?;
        let loaders = Loaders::of(&project, ctx);
        let stage = self
            .scenario
            .as_mut()
            .filter(|it| game.is_staged && it.level(&project).map(|it| project.key(&it)) == level);
        let staged = stage.map(|scenario| scenario.set_scene(loaders)).transpose()?;
        let plan = Plan { deed: Deed::Load, level, subject, staged };
        Ok(Journey::begin(plan, project, ctx, move |level, loaders| game.over(level, loaders)))
    }

    /// A level outside the project may have been moved along with its neighbours.
    fn find_saved_level(&mut self, key: &Path) -> Option<PathBuf> {
        let places = self.level_places();
        places.find(&self.project().root().join(key)).or_else(|| places.find(Path::new(key.file_name()?)))
    }

    fn tell(&mut self, ctx: &mut PluginContext, deed: Deed, outcome: Result<(), FileError>) -> Result<(), FileError> {
        let words = match (deed, outcome.is_ok()) {
            (Deed::Save, true) => Some("Game saved"),
            (Deed::Save, false) => Some("The game was not saved"),
            (Deed::Load, true) => Some("Game loaded"),
            (Deed::Load, false) => Some("The game was not loaded"),
            (Deed::OpenLevel, true) => None,
            (Deed::OpenLevel, false) => Some("The level cannot be opened"),
        };
        self.with_running(ctx, |running| {
            let tick = &mut running.sim.tick;
            tick.send(Concluded { deed, has_worked: outcome.is_ok() });
            let Some(words) = words else { return };
            let entry = tick.hud().message("Pawnkit outcome").label(words);
            if let Err(error) = &outcome {
                entry.label(&format!("{words}. {error}")).lasting(8.0);
                tick.report(error.to_string());
            }
        });
        outcome
    }
}
