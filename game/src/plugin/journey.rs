//! A level that is being made ready, beside the one in play.

use crate::{
    files::FileError,
    level::{open_level, Level, Loaders, Project},
    platform::{Background, IS_IN_BROWSER},
    script::Deed,
    sim::Prepared,
};
use fyrox::{asset::manager::ResourceManager, core::instant::Instant, plugin::PluginContext};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// A loader that has panicked never finishes.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// One large file tells nothing until it is done, so the bar creeps on meanwhile, with this time constant in seconds.
const CREEP: f32 = 2.0;

pub(super) struct Journey {
    pub deed: Deed,
    /// `None` for a scene that begins with nothing in it.
    pub level: Option<PathBuf>,
    pub is_staged: bool,
    /// The file that was asked for, which an error is about.
    subject: PathBuf,
    work: Background<Result<Prepared, FileError>>,
    began: Instant,
    loaded_before: usize,
}

/// What is to be done on a journey.
pub(super) struct Plan {
    pub deed: Deed,
    pub level: Option<PathBuf>,
    pub subject: PathBuf,
    /// The level, if a playtest has set it already.
    pub staged: Option<Level>,
}

impl Journey {
    /// Opens the level in the background, and has `finish` make it ready. Its error is a cause and its cure.
    pub fn begin(
        Plan { deed, level, subject, staged }: Plan,
        project: Project,
        ctx: &PluginContext,
        finish: impl FnOnce(Level, Loaders) -> Result<Prepared, String> + Send + 'static,
    ) -> Self {
        let resources = ctx.resource_manager.clone();
        let scripts = ctx.serialization_context.clone();
        let types = ctx.dyn_type_constructors.clone();
        let loaded_before = resources.state().count_loaded_resources();
        let is_staged = staged.is_some();
        let file = level.clone();
        let blamed = subject.clone();
        let work = Background::begin(move || {
            let loaders = Loaders { project: &project, resources: &resources, scripts: &scripts, types: &types };
            let level = staged.map_or_else(|| open_or_empty(file.as_deref(), loaders), Ok)?;
            let prepared = finish(level, loaders).map_err(|cause| FileError::new(&blamed, cause))?;
            wait_for_assets(&resources);
            Ok(prepared)
        });
        Self { deed, level, is_staged, subject, work, began: Instant::now(), loaded_before }
    }

    pub fn is_over(&self) -> bool {
        self.work.is_ready()
    }

    /// From 0 to 1.
    pub fn progress(&self, resources: &ResourceManager) -> f32 {
        if self.is_over() {
            return 1.0;
        }
        let counts = |state: &fyrox::asset::manager::ResourceManagerState| {
            [state.count_loaded_resources().saturating_sub(self.loaded_before), state.count_pending_resources()]
        };
        let [done, pending] = resources.try_get_state(Duration::ZERO).map_or([0; 2], |state| counts(&state));
        let by_time = 1.0 - (-self.began.elapsed().as_secs_f32() / CREEP).exp();
        0.95 * by_time.max(done as f32 / (done + pending + 1) as f32)
    }

    /// Waits for it, if it is not over.
    pub fn end(self) -> Result<Prepared, FileError> {
        self.work.end().unwrap_or_else(|| Err(FileError::new(&self.subject, "it is damaged. Restore it from a copy.")))
    }
}

pub(super) fn open_or_empty(level: Option<&Path>, loaders: Loaders) -> Result<Level, FileError> {
    level.map_or_else(|| Ok(Level::empty()), |path| open_level(path, loaders))
}

/// A prefab counts as loaded before its materials' textures are, and the engine starts no script until they all are.
/// A run that must repeat cannot depend on how long that takes.
pub(super) fn wait_for_assets(resources: &ResourceManager) {
    let start = Instant::now();
    while !IS_IN_BROWSER && resources.state().count_pending_resources() > 0 && start.elapsed() < LONGEST_WAIT {
        std::thread::sleep(Duration::from_millis(1));
    }
}
