//! Making each saved file take effect in the running game.

mod fields;
mod files;
mod instance;
mod level;
mod loading;
mod placing;
mod prefabs;
mod registry;

use super::{desk::BINDINGS_FILE, Pawnkit};
use crate::{engine::*, files::FileError, level::Loaders};
use files::Files;
use fyrox::{asset::manager::ResourceManager, core::log::Log, plugin::PluginContext};
use placing::Placings;
use prefabs::Refit;
use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
};

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Saves {
    /// What is wrong with files as they were last saved.
    complaints: Vec<Complaint>,
    /// `None` until the level starts.
    placings: Option<Placings>,
    /// The pawns that the level's file has.
    level_pawns: Vec<Handle<Node>>,
    /// When every save had been dealt with, in seconds since 1970. New code catches up from there.
    caught_up_at: f64,
    /// `None` in a playtest or a recording, which no save may change.
    #[visit(skip)]
    files: Option<Files>,
    /// New code may have the script that a refused file was waiting for.
    #[visit(skip)]
    has_new_code: bool,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct Complaint {
    file: PathBuf,
    words: String,
    /// The game goes on with the file as it was before.
    is_refusal: bool,
}

/// What to hold against a file that was taken, or why it was not.
type Verdict = Result<Vec<String>, FileError>;

impl Saves {
    /// Call it with each new scene.
    pub fn enter(&mut self, graph: &Graph) {
        self.placings = None;
        self.level_pawns = level::pawns_in(graph);
    }

    /// Call it before the scene's scripts first start, while it is still as its designer left it.
    pub fn note_placings(&mut self, graph: &Graph) {
        if self.files.is_some() {
            self.placings.get_or_insert_with(|| Placings::of(graph));
        }
    }

    fn judge(&mut self, file: &Path, verdict: Verdict) {
        self.complaints.retain(|complaint| complaint.file != file);
        let is_refusal = verdict.is_err();
        let all_words: Vec<String> = match verdict {
            Ok(faults) => faults.into_iter().map(|fault| FileError::new(file, fault).to_string()).collect(),
            Err(error) => vec![format!("{error} The game goes on with the old one.")],
        };
        self.complaints.extend(all_words.into_iter().map(|words| Complaint {
            file: file.to_owned(),
            words,
            is_refusal,
        }));
    }

    /// The files to read again. Any save may be what a refused file lacked, so those are tried again too.
    fn stale_files(&mut self, resources: &ResourceManager, dt: f32) -> BTreeSet<PathBuf> {
        let Some(files) = &mut self.files else { return BTreeSet::new() };
        let saved = files.poll(resources, dt, &mut self.caught_up_at);
        let mut stale: BTreeSet<PathBuf> = saved.iter().filter_map(|file| registry::note(file, resources)).collect();
        stale.extend(saved.into_iter().filter(|file| files.is_in_use(file)));
        if !stale.is_empty() || std::mem::take(&mut self.has_new_code) {
            let refused = self.complaints.extract_if(.., |complaint| complaint.is_refusal);
            stale.extend(refused.map(|complaint| complaint.file));
        }
        stale
    }

    /// Adds the models that have one of these beside them, unless it is a picture that is not whole.
    fn add_owners(&mut self, stale: &mut BTreeSet<PathBuf>, resources: &ResourceManager) {
        for file in stale.clone() {
            let owners: Vec<PathBuf> = self.files.iter().flat_map(|files| files.owners_of(&file)).collect();
            if owners.is_empty() {
                continue;
            }
            let is_whole = loading::try_side_file(&file, resources);
            stale.extend(owners.into_iter().filter(|_| is_whole.is_ok()));
            self.judge(&file, is_whole.map(|()| Vec::new()));
        }
    }
}

impl Pawnkit {
    /// Call it at the start, and again after a hot reload.
    pub(super) fn watch_files(&mut self) {
        if self.director.is_some() || self.options.record_to.is_some() {
            return;
        }
        let own_files: Vec<PathBuf> = self.level_key().into_iter().chain([BINDINGS_FILE.into()]).collect();
        self.saves.files = Some(Files::new(self.project(), &own_files, &mut self.saves.caught_up_at));
        self.saves.has_new_code = true;
        self.show_complaints();
    }

    /// Call it between two ticks.
    pub(super) fn apply_saved_files(&mut self, ctx: &mut PluginContext) {
        let mut stale = self.saves.stale_files(ctx.resource_manager, ctx.dt);
        if stale.is_empty() {
            return;
        }
        stale.retain(|file| is_still_there(file, ctx.resource_manager));
        self.in_world(ctx, |world| world.undraw());
        self.saves.add_owners(&mut stale, ctx.resource_manager);
        let level = self.level_key();
        let is_level_saved = level.as_ref().is_some_and(|level| stale.contains(level));
        let refit = self.reload_assets(ctx, &stale);
        let needs_restart = is_level_saved || refit.has_found_lost_prefab;
        if refit.has_changed_nodes {
            self.take_up_scene(ctx, refit.put_back);
        }
        if let Some(level) = level.filter(|_| needs_restart) {
            let restarted = self.restart_level(ctx);
            self.saves.judge(&level, restarted.map(|()| Vec::new()));
        }
        if needs_restart || stale.contains(Path::new(BINDINGS_FILE)) {
            self.reload_bindings();
        }
        self.saves.files.iter_mut().for_each(|files| files.look_again_at(&stale));
        self.show_complaints();
    }

    fn level_key(&mut self) -> Option<PathBuf> {
        let project = self.project();
        self.play.level.as_ref().map(|level| project.key(level))
    }

    fn reload_assets(&mut self, ctx: &mut PluginContext, stale: &BTreeSet<PathBuf>) -> Refit {
        let project = self.project();
        let loaders = Loaders {
            project: &project,
            resources: ctx.resource_manager,
            scripts: ctx.serialization_context,
            types: ctx.dyn_type_constructors,
        };
        // Opening a glTF as a level reads it anew.
        let opened_anew = self.level_key().filter(|level| files::is_gltf(level));
        let mut waiting: VecDeque<PathBuf> =
            stale.iter().filter(|&file| Some(file) != opened_anew.as_ref()).cloned().collect();
        let mut refit = Refit::default();
        while let Some(file) = waiting.pop_front() {
            for asset in registry::assets_at(&file, loaders.resources) {
                let verdict = match loading::is_model(&file, loaders.resources) {
                    true => self.reload_prefab(&file, &asset, loaders, ctx.scenes, &mut refit),
                    false => loading::reload_plain(&file, &asset, loaders.resources, ctx.scenes).map(|()| Vec::new()),
                };
                if verdict.is_ok() {
                    let holders = prefabs::holders_of(&asset, loaders.resources);
                    waiting.retain(|other| !holders.contains(other));
                    waiting.extend(holders);
                    let id = asset.resource_uuid().to_string();
                    self.withdraw_notices(|notice| notice.contains(&id));
                }
                self.saves.judge(&file, verdict);
            }
        }
        self.desk.dropper.list(loaders.resources);
        refit
    }

    fn reload_bindings(&mut self) {
        let project = self.project();
        self.withdraw_notices(|notice| notice.starts_with(BINDINGS_FILE));
        self.play.early_faults.extend(self.desk.load_bindings(&project));
    }

    fn withdraw_notices(&mut self, is_withdrawn: impl Fn(&String) -> bool) {
        self.play.early_faults.retain(|fault| !is_withdrawn(fault));
        if let Some(shared) = self.play.shared_mut() {
            shared.notices.retain(|notice| !is_withdrawn(notice));
        }
    }

    fn show_complaints(&mut self) {
        let standing: Vec<String> = self.saves.complaints.iter().map(|complaint| complaint.words.clone()).collect();
        let before = std::mem::replace(&mut self.desk.standing_notices, standing.clone());
        self.withdraw_notices(|notice| before.contains(notice) && !standing.contains(notice));
        self.play.early_faults.extend(standing);
    }
}

fn is_still_there(file: &Path, resources: &ResourceManager) -> bool {
    let exists = resources.resource_io().exists_sync(file);
    if !exists {
        Log::warn(format!("{} is gone. The game goes on with what it has read of it.", file.display()));
    }
    exists
}
