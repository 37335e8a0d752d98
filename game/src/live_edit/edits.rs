use super::{
    files::{is_gltf, Files},
    kept_pawn::pawns_in,
    loading,
    placing::Placings,
    prefabs::{holders_of, reload_prefab, Refit, Scenes},
    registry,
};
use crate::{
    engine::*,
    files::FileError,
    level::{check_scene, Project},
    script::Kinds,
};
use fyrox::{asset::manager::ResourceManager, core::log::Log, scene::Scene};
use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
};

/// The files that the game is made of, and what has come of saving them.
#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct LiveEdits {
    /// What is wrong with files as they were last saved.
    complaints: Vec<Complaint>,
    /// `None` until the level starts.
    placings: Option<Placings>,
    /// The pawns that the level's file has.
    pub level_pawns: Vec<Handle<Node>>,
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

impl LiveEdits {
    /// Call it with each new scene.
    pub fn enter(&mut self, graph: &Graph) {
        self.placings = None;
        self.level_pawns = pawns_in(graph);
    }

    /// Call it before the scene's scripts first start, while it is still as its designer left it.
    pub fn note_placings(&mut self, graph: &Graph) {
        if self.files.is_some() {
            self.placings.get_or_insert_with(|| Placings::of(graph));
        }
    }

    pub fn judge(&mut self, file: &Path, verdict: Verdict) {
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
    pub fn stale_files(&mut self, resources: &ResourceManager, dt: f32) -> BTreeSet<PathBuf> {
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
    pub fn add_owners(&mut self, stale: &mut BTreeSet<PathBuf>, resources: &ResourceManager) {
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

    /// Call it at the start, and again after a hot reload.
    pub fn watch(&mut self, project: Project, own_files: &[PathBuf]) {
        self.files = Some(Files::new(project, own_files, &mut self.caught_up_at));
        self.has_new_code = true;
    }

    /// Call it once these have been dealt with.
    pub fn look_again_at(&mut self, saved: &BTreeSet<PathBuf>) {
        self.files.iter_mut().for_each(|files| files.look_again_at(saved));
    }

    pub fn complaints(&self) -> Vec<String> {
        self.complaints.iter().map(|complaint| complaint.words.clone()).collect()
    }

    /// Reads these files again, and the prefabs that hold them. A glTF that is the `level` is read when it is opened.
    pub fn reload(
        &mut self,
        stale: &BTreeSet<PathBuf>,
        level: Option<&Path>,
        kinds: &Kinds,
        mut scenes: Scenes,
    ) -> Refit {
        let resources = scenes.loaders.resources;
        let is_opened_anew = |file: &Path| Some(file) == level && is_gltf(file);
        let mut waiting: VecDeque<PathBuf> = stale.iter().filter(|file| !is_opened_anew(file)).cloned().collect();
        let mut refit = Refit::default();
        while let Some(file) = waiting.pop_front() {
            for asset in registry::assets_at(&file, resources) {
                let reloaded = match loading::is_model(&file, resources) {
                    true => reload_prefab(&file, &asset, &mut scenes, self.placings.as_ref(), &mut refit),
                    false => loading::reload_plain(&file, &asset, resources, scenes.all).map(|()| None),
                };
                if reloaded.is_ok() {
                    let holders = holders_of(&asset, resources);
                    waiting.retain(|other| !holders.contains(other));
                    waiting.extend(holders);
                    refit.reloaded.push(asset.resource_uuid());
                }
                let verdict = reloaded.map(|both| both.map_or(Vec::new(), |both| self.new_faults(&both, kinds)));
                self.judge(&file, verdict);
            }
        }
        refit
    }

    fn new_faults(&self, [before, after]: &[Scene; 2], kinds: &Kinds) -> Vec<String> {
        let faults = |scene: &Scene| check_scene(scene, kinds, &()).into_iter().map(|fault| fault.message);
        // A part such as the autopilot lacks its pawn until it is put in a level, which is no news.
        let mut standing: Vec<String> = faults(before).collect();
        standing.retain(|fault| self.complaints.iter().all(|told| !told.words.ends_with(fault)));
        faults(after).filter(|fault| !standing.contains(fault)).collect()
    }
}

/// A file that is not is named in the log.
pub(crate) fn is_still_there(file: &Path, resources: &ResourceManager) -> bool {
    let exists = resources.resource_io().exists_sync(file);
    if !exists {
        Log::warn(format!("{} is gone. The game goes on with what it has read of it.", file.display()));
    }
    exists
}
