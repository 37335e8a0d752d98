//! Between two ticks: hosting, joining and leaving, and having the same level as the server.

use super::{
    journey::{self, Journey},
    Pawnkit,
};
use crate::{
    files::FileError,
    level::{Level, LevelPlaces, Loaders},
    net::{Offer, Terms},
    platform::{IS_IN_BROWSER, NO_NETWORK_IN_BROWSER},
    script::{Deed, Plan, Side},
    sim::Prepared,
    ui::Curtain,
};
use fyrox::plugin::PluginContext;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Seconds that the HUD says why the network has failed.
const TOLD_FOR: f32 = 12.0;

impl Pawnkit {
    /// Call it once for each tick, played or not. `is_steady` if that is of the usual length.
    pub(super) fn tend_network(&mut self, ctx: &mut PluginContext, is_steady: bool) -> Result<(), FileError> {
        if let Some(plan) = self.session.shared_mut().and_then(|shared| shared.standing.request.take()) {
            self.leave_network(ctx, false);
            self.network.plan = plan;
            self.options.is_network_required = false;
        }
        let begun = if self.network.is_idle() && is_steady { self.begin_network() } else { Ok(()) };
        let tended = begun.and_then(|()| self.network.receive(self.session.dt)).and_then(|()| self.follow_server(ctx));
        tended.or_else(|cause| self.give_up(ctx, &cause))
    }

    /// Call it just before a tick is played. Returns whether it still can be.
    pub(super) fn share_level(&mut self, ctx: &mut PluginContext) -> Result<bool, FileError> {
        if let Some(fault) = self.session.network_fault.take() {
            self.with_running(ctx, |running| {
                running.sim.tick.hud().message("Pawnkit outcome").label(&fault).lasting(TOLD_FOR);
                running.sim.tick.report(fault);
            });
        }
        let is_outdated = self.network.side() != Side::Alone
            && self.with_running(ctx, |running| running.peer.is_outdated(&running.sim)).unwrap_or(false);
        if let Some(cause) = is_outdated.then(|| self.begin_shared_level(ctx).err()).flatten() {
            self.give_up(ctx, &cause)?;
        }
        let has_pawn = self.session.shared().is_some_and(|shared| shared.standing.own_pawn.is_some());
        let is_awaited = self.network.side() == Side::Client || self.session.is_own_scene_spare;
        if matches!(self.network.plan, Plan::Join(_)) && is_awaited && !has_pawn {
            self.players.curtain = Some(Curtain { darkness: 1.0, progress: Some(0.95) });
        }
        Ok(self.session.journey.is_none())
    }

    pub(super) fn is_joining(&self) -> bool {
        matches!(self.network.plan, Plan::Join(_))
    }

    fn begin_network(&mut self) -> Result<(), String> {
        if IS_IN_BROWSER {
            return Err(NO_NETWORK_IN_BROWSER.to_owned());
        }
        if self.is_joining() && self.players.seated().count().max(self.options.players) > 1 {
            return Err("a machine that joins has one player. Have the others leave, or host instead.".to_owned());
        }
        self.network.begin(Terms::new(&self.options.kinds, self.session.dt), self.options.most_clients)?;
        if let Some(address) = self.network.address().filter(|_| self.options.is_network_required) {
            // Whoever started it may have stopped reading.
            let _ = writeln!(std::io::stdout(), "Listening on {address}");
        }
        Ok(())
    }

    fn follow_server(&mut self, ctx: &mut PluginContext) -> Result<(), String> {
        let Some(offer) = self.session.journey.is_none().then(|| self.network.take_offer()).flatten() else {
            return Ok(());
        };
        let project = self.project();
        let own_stage = self.scenario.as_mut().filter(|scenario| offer.is_staged && scenario.is_staged_like_server());
        let staged =
            own_stage.map(|scenario| Ok((scenario.level(&project), scenario.set_scene(Loaders::of(&project, ctx))?)));
        let (level, staged) = match staged.transpose().map_err(|error: FileError| error.to_string())? {
            Some((level, staged)) => (level, Some(staged)),
            None => (offer.name()?.map(|name| self.find_offered(name)).transpose()?, None),
        };
        self.travel_to(ctx, level, staged);
        Ok(())
    }

    /// Outside the project there is only the level that this machine was started with, and what its own playtest names.
    fn find_offered(&mut self, name: &Path) -> Result<PathBuf, String> {
        let own = self.options.level.clone().filter(|own| own.file_name() == Some(name.as_os_str()));
        let has_same_playtest = self.scenario.as_ref().is_some_and(|scenario| scenario.is_staged_like_server());
        let places = if has_same_playtest { self.level_places() } else { LevelPlaces::new(self.project(), None, None) };
        own.or_else(|| places.find(name)).ok_or_else(|| {
            format!(
                "the server has other level files: it plays \"{}\", which is not here. \
                Copy it into data/levels, or start the game with its path.",
                name.display()
            )
        })
    }

    fn begin_shared_level(&mut self, ctx: &mut PluginContext) -> Result<(), String> {
        if !self.session.plays_own_scene() {
            return Err(
                "the game added this scene itself, so no one else can open it. Open it with `open_level`.".to_owned()
            );
        }
        let placed = self.take_placed(ctx).map_err(|error| error.to_string())?;
        let project = self.project();
        let level = self.level_key();
        let offer = Offer::new(level.as_deref(), self.session.is_staged, placed.graph(), Loaders::of(&project, ctx));
        self.with_running(ctx, |running| {
            running.let_go_of_nodes();
            running.peer.begin_level(&mut running.sim, placed.graph(), offer);
            running.show();
        });
        self.session.placed = Some(placed);
        Ok(())
    }

    fn give_up(&mut self, ctx: &mut PluginContext, cause: &str) -> Result<(), FileError> {
        let address = self.network.plan.venue().map(|venue| venue.address.clone()).filter(|it| !it.is_empty());
        let error = FileError::new(Path::new(&address.unwrap_or("Network".to_owned())), cause);
        let has_played = self.session.shared().is_some_and(|shared| shared.standing.own_pawn.is_some());
        if self.options.is_network_required && (self.options.is_headless || !has_played) {
            self.network.end();
            self.scenario.as_mut().map_or(Ok(()), |scenario| scenario.finish())?;
            return Err(error);
        }
        self.leave_network(ctx, self.session.is_own_scene_spare);
        self.session.network_fault = Some(error.to_string());
        Ok(())
    }

    /// A client goes back to the game's own level, and so does one that `has_no_level` yet.
    fn leave_network(&mut self, ctx: &mut PluginContext, has_no_level: bool) {
        let goes_home = self.network.side() == Side::Client || (has_no_level && self.is_joining());
        self.network.end();
        self.session.shared_mut().into_iter().for_each(|shared| shared.solids.set_hindsights(std::iter::empty()));
        if goes_home {
            self.travel_to(ctx, self.options.level.clone(), None);
        }
    }

    fn travel_to(&mut self, ctx: &PluginContext, level: Option<PathBuf>, staged: Option<Level>) {
        let subject = level.clone().unwrap_or("The level".into());
        let plan = journey::Plan { deed: Deed::OpenLevel, level, subject, staged };
        self.session.journey = Some(Journey::begin(plan, self.project(), ctx, |level, _| Ok(Prepared::new(level))));
    }
}
