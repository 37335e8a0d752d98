//! Which files the game is made of now, by the engine's names for them.

use super::Watch;
use crate::{files::decode, level::Project};
use fyrox::{asset::manager::ResourceManager, core::notify::RecursiveMode};
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

pub(super) struct Files {
    project: Project,
    watch: Watch,
    /// Each file in use, with the buffers and pictures that it names if it is a glTF.
    in_use: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// How many assets the engine had when they were last listed.
    assets: usize,
}

impl Files {
    /// Watches `data`, these files, and whatever else the engine loads. `caught_up_at` is 0 at the first start.
    pub fn new(project: Project, own_files: &[PathBuf], caught_up_at: &mut f64) -> Self {
        if *caught_up_at == 0.0 {
            *caught_up_at = seconds(SystemTime::now());
        }
        let mut watch = Watch::new();
        watch.add_folder(&project.root().join("data"), RecursiveMode::Recursive);
        let mut files = Self { project, watch, in_use: BTreeMap::new(), assets: 0 };
        own_files.iter().for_each(|file| files.add(file, *caught_up_at));
        files
    }

    /// The files that have been saved, added or removed since the last call, `dt` seconds ago.
    pub fn poll(&mut self, resources: &ResourceManager, dt: f32, caught_up_at: &mut f64) -> Vec<PathBuf> {
        self.add_assets(resources, *caught_up_at);
        let saved = self.watch.poll(dt);
        if self.watch.is_idle() {
            *caught_up_at = seconds(SystemTime::now());
        }
        saved.iter().map(|path| self.project.key(path)).collect()
    }

    pub fn is_in_use(&self, file: &Path) -> bool {
        self.in_use.contains_key(file) || self.owners_of(file).next().is_some()
    }

    /// The glTF files that name this one.
    pub fn owners_of<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
        let is_named = move |side_file: &PathBuf| side_file.as_os_str().eq_ignore_ascii_case(file);
        self.in_use.iter().filter(move |(_, named)| named.iter().any(is_named)).map(|(owner, _)| owner.clone())
    }

    /// A glTF that was exported again may name other files, and an asset may have moved.
    pub fn look_again_at(&mut self, saved: &BTreeSet<PathBuf>) {
        self.assets = 0;
        for file in saved {
            if self.in_use.remove(file).is_some() {
                self.add(file, f64::MAX);
            }
        }
    }

    fn add_assets(&mut self, resources: &ResourceManager, caught_up_at: f64) {
        let state = resources.state();
        if std::mem::replace(&mut self.assets, state.len()) == state.len() {
            return;
        }
        let registry = state.resource_registry.lock();
        let paths: Vec<PathBuf> =
            state.iter().filter_map(|asset| registry.uuid_to_path_buf(asset.resource_uuid())).collect();
        paths.iter().for_each(|file| self.add(file, caught_up_at));
    }

    fn add(&mut self, file: &Path, caught_up_at: f64) {
        if self.in_use.contains_key(file) {
            return;
        }
        let named = if is_gltf(file) { side_files(file, &self.project) } else { Vec::new() };
        for path in named.iter().map(PathBuf::as_path).chain([file]).map(|file| self.project.root().join(file)) {
            self.watch.add_file(&path);
            // It may have been saved while nothing watched it.
            let written_at = std::fs::metadata(&path).and_then(|found| found.modified()).map(seconds);
            if written_at.is_ok_and(|time| (caught_up_at..seconds(SystemTime::now())).contains(&time)) {
                self.watch.touch(&path);
            }
        }
        self.in_use.insert(file.to_owned(), named);
    }
}

pub(super) fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

pub(super) fn is_gltf(file: &Path) -> bool {
    has_ending(file, "gltf") || has_ending(file, "glb")
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Gltf {
    buffers: Vec<Source>,
    images: Vec<Source>,
}

#[derive(Deserialize)]
struct Source {
    uri: Option<String>,
}

/// Every place where the importer looks for them, whether or not they are there yet.
fn side_files(model: &Path, project: &Project) -> Vec<PathBuf> {
    let bytes = project.read(model).unwrap_or_default();
    let text = json_of(&bytes).and_then(decode).unwrap_or_default();
    let gltf: Gltf = serde_json::from_str(&text).unwrap_or_default();
    let folder = project.root().join(model.parent().unwrap_or(model));
    let uris = gltf.buffers.into_iter().chain(gltf.images).filter_map(|source| source.uri);
    let names = uris.filter(|uri| !uri.starts_with("data:")).flat_map(|uri| {
        let decoded = percent_encoding::percent_decode_str(&uri).decode_utf8_lossy().replace('\\', "/");
        let bare = decoded.rsplit('/').next().unwrap_or_default().to_owned();
        [decoded, bare, uri]
    });
    let keys: BTreeSet<PathBuf> = names.map(|name| project.key(&project.locate(&folder, &folder.join(name)))).collect();
    keys.into_iter().collect()
}

/// A `.glb` has it as its first chunk.
fn json_of(bytes: &[u8]) -> Option<&[u8]> {
    if !bytes.starts_with(b"glTF") {
        return Some(bytes);
    }
    let length = u32::from_le_bytes(bytes.get(12..16)?.try_into().ok()?);
    bytes.get(20..)?.get(..length as usize)
}
