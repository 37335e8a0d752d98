//! Hot reload: the game as a library that is rebuilt and swapped while it runs.
//!
//! The library's crate calls [`export_game!`](crate::export_game). The executor calls
//! [`run_hot`](crate::run_hot), and the editor adds a [`HotGame`].

use super::{
    rebuilder::{Progress, Rebuilder},
    watch::stamp,
    Pawnkit,
};
use crate::{engine::*, level::Project};
use fyrox::{
    core::log::Log,
    plugin::{DynamicPlugin, Plugin},
    scene::{debug::Line, Scene},
};
use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
    sync::mpsc::Receiver,
    time::{Duration, SystemTime},
};

/// A library that has not been written to for this long is whole.
const SETTLE: Duration = Duration::from_millis(400);

/// Makes a `cdylib` crate a game that hot reload can swap: `pawnkit::export_game!(Pawnkit::new());`
#[macro_export]
macro_rules! export_game {
    ($kit:expr) => {
        #[no_mangle]
        fn pawnkit_game() -> Box<dyn $crate::hot::Game> {
            Box::new($kit)
        }
    };
}

/// What a program may ask of a game whose types may have changed since the program was built.
pub trait Game: Plugin {
    /// See [`Pawnkit::check`].
    fn faults(&self, scene: &Scene) -> Vec<String>;
    /// See [`Pawnkit::gizmos`].
    fn gizmo_lines(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line>;
    #[doc(hidden)]
    fn play_level(&mut self, level: PathBuf, is_required: bool);
    #[doc(hidden)]
    fn set_status(&mut self, status: &str);
}

impl Game for Pawnkit {
    fn faults(&self, scene: &Scene) -> Vec<String> {
        self.check(scene).into_iter().map(|fault| fault.message).collect()
    }

    fn gizmo_lines(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line> {
        self.gizmos(graph, selection)
    }

    fn play_level(&mut self, level: PathBuf, is_required: bool) {
        (self.options.level, self.options.is_level_required) = (Some(level), is_required);
    }

    fn set_status(&mut self, status: &str) {
        status.clone_into(&mut self.desk.status);
    }
}

type Entry = fn() -> Box<dyn Game>;

/// A game in a library that cargo rebuilds whenever a source file is saved.
pub struct HotGame {
    game: Box<dyn Game>,
    newest: Rc<RefCell<Box<dyn Game>>>,
    library: PathBuf,
    loaded: Cell<Option<(SystemTime, u64)>>,
    /// The next library. It is loaded before the old game is taken apart, so that a bad one does no harm.
    ready: Cell<Option<Entry>>,
    progress: Receiver<Progress>,
    is_building: Cell<bool>,
    news: Cell<Option<String>>,
}

impl HotGame {
    /// Builds and loads the `cdylib` package of this name, with its feature `hot`.
    pub fn start(package: &str) -> Result<Self, String> {
        let rebuilder = Rebuilder::new(Project::find().root(), package)?;
        let library = rebuilder.library();
        let progress = rebuilder.start()?;
        let (loaded, entry) = (Cell::new(stamp(&library)), load(&library)?);
        let newest = Rc::new(RefCell::new(entry()));
        Ok(Self {
            game: entry(),
            newest,
            library,
            loaded,
            ready: Cell::new(None),
            progress,
            is_building: Cell::new(false),
            news: Cell::new(None),
        })
    }

    /// A second instance, always from the newest library, for the editor's checks and gizmos.
    pub fn newest(&self) -> Rc<RefCell<Box<dyn Game>>> {
        self.newest.clone()
    }

    pub(super) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    fn fail(&self, cause: &str) {
        let notice = format!("The build failed, so the old code goes on. {cause}");
        Log::err(&notice);
        self.news.set(Some(notice));
    }
}

/// Loads a copy under a new name and never unloads it, as messages and threads may still point into it.
fn load(library: &Path) -> Result<Entry, String> {
    let failure = |error: &dyn std::fmt::Display| {
        format!("{} cannot be loaded: {error}. Its crate must call `pawnkit::export_game!`.", library.display())
    };
    let mut namer = tempfile::Builder::new();
    let copy =
        namer.prefix("hot-").suffix(std::env::consts::DLL_SUFFIX).tempfile_in(library.parent().unwrap_or(library));
    let copy = copy.map_err(|error| failure(&error))?.into_temp_path();
    std::fs::copy(library, &copy).map_err(|error| failure(&error))?;
    // SAFETY: cargo has just built it with this compiler, against the engine library that this program uses.
    unsafe {
        let loaded = Box::leak(Box::new(libloading::Library::new(copy.as_os_str()).map_err(|error| failure(&error))?));
        Ok(*loaded.get::<Entry>(b"pawnkit_game").map_err(|error| failure(&error))?)
    }
}

impl DynamicPlugin for HotGame {
    fn display_name(&self) -> String {
        self.library.display().to_string()
    }

    fn is_reload_needed_now(&self) -> bool {
        let mut is_whole = false;
        for progress in self.progress.try_iter() {
            self.is_building.set(matches!(progress, Progress::Building));
            is_whole = matches!(progress, Progress::Built);
            match progress {
                Progress::Building => self.news.set(Some("Building…".to_owned())),
                Progress::Built => self.news.set(Some(String::new())),
                Progress::Failed(cause) => self.fail(&cause),
            }
        }
        let now = stamp(&self.library).filter(|_| !self.is_building.get());
        let has_settled = now.is_some_and(|(time, _)| is_whole || time.elapsed().is_ok_and(|age| age > SETTLE));
        if has_settled && self.loaded.replace(now) != now {
            self.ready.set(load(&self.library).map_err(|cause| self.fail(&cause)).ok());
        }
        self.ready.get().is_some()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &*self.game
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        if let Some(news) = self.news.take() {
            self.game.set_status(&news);
        }
        &mut *self.game
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        let entry = self.ready.take().ok_or("there is no new library")?;
        let mut game = entry();
        fill_and_register(&mut *game)?;
        (self.game, *self.newest.borrow_mut()) = (game, entry());
        println!("Hot reload: the new code is running.");
        Ok(())
    }
}
