//! Hot reload: the game as a library that is rebuilt and swapped while it runs.
//!
//! The library's crate calls [`export_game!`](crate::export_game). The executor calls
//! [`run_hot`](crate::run_hot), and the editor adds a [`HotGame`].

use super::rebuilder::{Progress, Rebuilder};
use crate::{
    engine::*,
    level::{inherit_all_script_fields, take_prefab_fields, Project},
    plugin::Pawnkit,
    script::Venue,
};
use fyrox::{
    core::{log::Log, visitor::VisitorFlags},
    plugin::{DynamicPlugin, Plugin},
    scene::{debug::Line, Scene},
    script::Script,
};
use std::{
    cell::{Cell, RefCell},
    convert::identity,
    path::{Path, PathBuf},
    rc::Rc,
    sync::mpsc::Receiver,
};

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
    /// The node and the message of each fault. See [`Pawnkit::check`].
    fn faults(&self, scene: &Scene) -> Vec<(Handle<Node>, String)>;
    /// See [`Pawnkit::gizmos`].
    fn gizmo_lines(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line>;
    /// Gives the scripts of prefabs' instances the fields that they will have in play.
    fn inherit_fields(&self, graph: &mut Graph, selection: &[Handle<Node>]);
    #[doc(hidden)]
    fn play_level(&mut self, level: PathBuf, is_required: bool);
    #[doc(hidden)]
    fn begin_with(&mut self, _players: usize) {}
    #[doc(hidden)]
    fn share(&mut self, _venue: Venue, _is_client: bool) {}
    #[doc(hidden)]
    fn set_status(&mut self, status: &str);
    /// Each script with its defaults, by name.
    #[doc(hidden)]
    fn scripts(&self) -> Vec<(&'static str, Script)>;
}

impl Game for Pawnkit {
    fn faults(&self, scene: &Scene) -> Vec<(Handle<Node>, String)> {
        self.check(scene).into_iter().map(|fault| (fault.node, fault.message)).collect()
    }

    fn gizmo_lines(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line> {
        self.gizmos(graph, selection)
    }

    fn inherit_fields(&self, graph: &mut Graph, selection: &[Handle<Node>]) {
        // The Inspector's revert button copies a handle as it is in the prefab, where it means another node.
        selection.iter().for_each(|&node| take_prefab_fields(graph, node));
        inherit_all_script_fields(graph);
    }

    fn play_level(&mut self, level: PathBuf, is_required: bool) {
        self.options.level = Some(level);
        self.options.is_level_required = is_required;
    }

    fn begin_with(&mut self, players: usize) {
        self.options.players = players;
    }

    #[cfg(feature = "net")]
    fn share(&mut self, venue: Venue, is_client: bool) {
        use crate::script::Plan;
        self.network.plan = if is_client { Plan::Join(venue) } else { Plan::Host(venue) };
        self.options.is_network_required = true;
    }

    fn set_status(&mut self, status: &str) {
        status.clone_into(&mut self.players.board.status);
    }

    fn scripts(&self) -> Vec<(&'static str, Script)> {
        self.options.kinds.0.iter().map(|kind| (kind.name, (kind.new)())).collect()
    }
}

type Entry = fn() -> Box<dyn Game>;

/// A game in a library that cargo rebuilds whenever a source file is saved.
pub struct HotGame {
    game: Box<dyn Game>,
    newest: Rc<RefCell<Box<dyn Game>>>,
    package: String,
    /// The next library. It is loaded before the old game is taken apart, so that a bad one does no harm.
    ready: Cell<Option<Entry>>,
    progress: Receiver<Progress<Entry>>,
    status: RefCell<String>,
}

impl HotGame {
    /// Builds and loads the `cdylib` package of this name, with its feature `hot`.
    pub fn start(package: &str) -> Result<Self, String> {
        let (entry, progress) = Rebuilder::new(Project::find().root(), package)?.start(load)?;
        Ok(Self {
            game: entry(),
            newest: Rc::new(RefCell::new(entry())),
            package: package.to_owned(),
            ready: Cell::new(None),
            progress,
            status: RefCell::default(),
        })
    }

    /// A second instance, always from the newest library, for the editor's checks and gizmos.
    pub fn newest(&self) -> Rc<RefCell<Box<dyn Game>>> {
        self.newest.clone()
    }

    pub(super) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    /// The engine gives up at the first script that it cannot bring back, and all the later ones are lost with it.
    fn accept(&self, entry: Entry) -> Result<(), String> {
        let mut next = entry().scripts();
        for (name, mut old) in self.game.scripts() {
            let Some((_, new)) = next.iter_mut().find(|(_, new)| new.id() == old.id()) else {
                return Err(format!(
                    "The new code has no {name} script, so the old code goes on. Register it with its old `type_uuid`, or restart."
                ));
            };
            if stored_form(&mut old) != stored_form(new) && !allows_missing_fields(new) {
                return Err(format!(
                    "The fields of {name} have changed, so the old code goes on. Put `#[visit(optional)]` on its struct."
                ));
            }
        }
        self.ready.set(Some(entry));
        Ok(())
    }
}

fn stored_form(script: &mut Script) -> Option<String> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    script.visit("Script", &mut visitor).ok().map(|()| visitor.save_ascii_to_string())
}

fn allows_missing_fields(script: &mut Script) -> bool {
    let mut empty = Visitor::new();
    drop(empty.enter_region("Data"));
    let reader = empty.save_binary_to_vec().and_then(|bytes| Visitor::load_from_memory(&bytes));
    reader.and_then(|mut reader| (**script).visit("Data", &mut reader)).is_ok()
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
        self.package.clone()
    }

    fn is_reload_needed_now(&self) -> bool {
        for progress in self.progress.try_iter() {
            let status = match progress {
                Progress::Building => Ok("Building…"),
                Progress::Built(None) => Ok(""),
                Progress::Built(Some(entry)) => self.accept(entry).map(|()| ""),
                Progress::Failed(cause) => Err(format!("The build failed, so the old code goes on. {cause}")),
            };
            self.status
                .replace(status.map(str::to_owned).inspect_err(|notice| Log::err(notice)).unwrap_or_else(identity));
        }
        self.ready.get().is_some()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &*self.game
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.game.set_status(self.status.get_mut());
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
        self.game = game;
        *self.newest.borrow_mut() = entry();
        println!("Hot reload: the new code is running.");
        Ok(())
    }
}
