//! Between two ticks: what the files that have been saved do to the scene in play.

use super::Pawnkit;
use crate::{
    engine::*,
    files::FileError,
    input::BINDINGS_FILE,
    level::Loaders,
    live_edit::{is_still_there, KeptPawn, Scenes},
    platform::IS_IN_BROWSER,
    script::Shared,
    sim::Prepared,
};
use fyrox::{fxhash::FxHashSet, plugin::PluginContext};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

impl Pawnkit {
    /// Call it at the start, and again after a hot reload. No save may change a playtest or a recording.
    pub(super) fn watch_files(&mut self) {
        if IS_IN_BROWSER || self.scenario.is_some() || self.input_log.is_some() {
            return;
        }
        let own_files: Vec<PathBuf> = self.level_key().into_iter().chain([BINDINGS_FILE.into()]).collect();
        let project = self.project();
        self.edits.watch(project, &own_files);
        self.show_complaints();
    }

    pub(super) fn apply_saved_files(&mut self, ctx: &mut PluginContext) {
        // The others would have another level. The files wait until the game is no longer shared.
        if IS_IN_BROWSER || self.session.journey.is_some() || self.players.is_shared {
            return;
        }
        let mut stale = self.edits.stale_files(ctx.resource_manager, ctx.dt);
        if stale.is_empty() {
            return;
        }
        stale.retain(|file| is_still_there(file, ctx.resource_manager));
        self.with_running(ctx, |running| running.let_go_of_nodes());
        self.session.placed = None;
        self.edits.add_owners(&mut stale, ctx.resource_manager);
        let level = self.level_key().filter(|_| self.session.plays_own_scene());
        let is_level_saved = level.as_ref().is_some_and(|level| stale.contains(level));
        let needs_restart = self.reload_assets(ctx, &stale) || is_level_saved;
        if let Some(level) = level.filter(|_| needs_restart) {
            let restarted = self.restart_level(ctx);
            self.edits.judge(&level, restarted.map(|()| Vec::new()));
        }
        if needs_restart || stale.contains(Path::new(BINDINGS_FILE)) {
            self.reload_bindings();
        }
        self.edits.look_again_at(&stale);
        self.show_complaints();
    }

    /// Returns whether the level must start again.
    fn reload_assets(&mut self, ctx: &mut PluginContext, stale: &BTreeSet<PathBuf>) -> bool {
        let project = self.project();
        let level = self.level_key();
        let scenes = Scenes { loaders: Loaders::of(&project, ctx), all: ctx.scenes, in_play: self.session.scene };
        let refit = self.edits.reload(stale, level.as_deref(), &self.options.kinds, scenes);
        for asset in refit.reloaded.iter().map(Uuid::to_string) {
            self.withdraw_notices(|notice| notice.contains(&asset));
        }
        self.players.list_droppable_pawns(ctx.resource_manager);
        if refit.has_changed_nodes {
            self.take_up_scene(ctx, refit.put_back);
        }
        refit.has_found_lost_prefab
    }

    /// A level that cannot be opened changes nothing.
    fn restart_level(&mut self, ctx: &mut PluginContext) -> Result<(), FileError> {
        let level = self.load(ctx)?;
        let old_pawns = self.edits.level_pawns.clone();
        let kept = self.with_running(ctx, |running| KeptPawn::take_all(&mut running.sim, &old_pawns));
        self.enter(ctx, Prepared::new(level));
        let Some(kept) = kept.filter(|kept| !kept.is_empty()) else { return Ok(()) };
        let new_pawns = self.edits.level_pawns.clone();
        // The level starts as it was placed, so that its checks and reset points are the designer's.
        self.with_running(ctx, |running| KeptPawn::give_all(kept, &mut running.sim, &new_pawns));
        self.take_up_scene(ctx, FxHashSet::default());
        Ok(())
    }

    /// Finds out anew all that is known of the scene, and starts its scripts again, as after a hot reload.
    fn take_up_scene(&mut self, ctx: &mut PluginContext, put_back: FxHashSet<Handle<Node>>) {
        self.with_running(ctx, |running| running.let_go_of_nodes());
        self.session.earlier = self.session.started.take().map(|(_, shared)| Shared { put_back, ..shared });
        self.players.forget_layouts();
        self.with_running(ctx, |_| ());
    }

    fn reload_bindings(&mut self) {
        let project = self.project();
        self.withdraw_notices(|notice| notice.starts_with(BINDINGS_FILE));
        self.session.early_faults.extend(self.players.load_bindings(&project));
    }

    fn withdraw_notices(&mut self, is_withdrawn: impl Fn(&String) -> bool) {
        self.session.early_faults.retain(|fault| !is_withdrawn(fault));
        if let Some(shared) = self.session.shared_mut() {
            shared.notices.retain(|notice| !is_withdrawn(notice));
        }
    }

    fn show_complaints(&mut self) {
        let standing = self.edits.complaints();
        let before = std::mem::replace(&mut self.players.board.standing, standing.clone());
        self.withdraw_notices(|notice| before.contains(notice) && !standing.contains(notice));
        self.session.early_faults.extend(standing);
    }
}
