use super::Project;
use fyrox::asset::io::ResourceIo;
use std::path::{Path, PathBuf};

/// Where a level that a script, an exit or a playtest names is looked for.
pub(crate) struct LevelPlaces {
    project: Project,
    folders: Vec<PathBuf>,
}

impl LevelPlaces {
    /// Beside the level `in_play`, in the folder `other`, in the project and in its `data/levels`.
    pub fn new(project: Project, in_play: Option<&Path>, other: Option<PathBuf>) -> Self {
        let beside = in_play.and_then(|level| Some(project.root().join(level).parent()?.to_owned()));
        let folders = beside.into_iter().chain(other).chain([project.root().join("data/levels")]).collect();
        Self { project, folders }
    }

    /// The engine's name for the file, if there is one.
    pub fn find(&self, name: &Path) -> Option<PathBuf> {
        let mut candidates = self.folders.iter().map(|folder| self.project.locate(folder, name));
        candidates.find(|path| self.project.exists_sync(path)).map(|path| self.project.key(&path))
    }
}
