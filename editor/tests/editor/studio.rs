//! An editor on a thread of its own, in a copy of the stock project.

use fyrox::{
    core::{futures::executor::block_on, log::Log},
    engine::ApplicationLoopController,
    gui::{text::Text, UiNode, UserInterface},
    resource::model::{Model, ModelResourceExtension},
    scene::Scene,
};
use fyroxed_base::{
    message::Message,
    plugin::EditorPlugin,
    scene::{commands::ChangeSelectionCommand, GameScene, Selection},
    world::selection::GraphSelection,
    Editor, StartupData,
};
use pawnkit::{level::Project, prelude::*, Pawnkit, Rig};
use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::{
        mpsc::{channel, Receiver, Sender},
        Mutex, MutexGuard, PoisonError,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// The editor works in the process's working folder, so only one can be open.
static WORKING_FOLDER: Mutex<()> = Mutex::new(());

type Job = Box<dyn FnOnce(&mut Editor) + Send>;

/// Runs one job a frame, so that the editor has dealt with its messages before the next.
struct Hand(Receiver<Job>);

impl EditorPlugin for Hand {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.0.try_recv().into_iter().for_each(|job| job(editor));
    }
}

/// A copy of the stock project, which is the working folder for as long as it lasts.
pub struct Folder {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Folder {
    pub fn enter() -> Self {
        let turn = WORKING_FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in pawnkit_stock::FILES {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
        }
        env::set_current_dir(folder.path()).unwrap();
        Self { folder, _turn: turn }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = env::set_current_dir(env!("CARGO_MANIFEST_DIR"));
    }
}

pub struct Studio {
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
    project: Folder,
}

impl Studio {
    pub fn open() -> Self {
        Self::open_with(|editor| pawnkit_editor::add_kit(editor, Pawnkit::new))
    }

    pub fn open_with(add_game: impl FnOnce(&mut Editor) + Send + 'static) -> Self {
        let project = Folder::enter();
        Log::enable_writing_to_stdout(false);
        let (jobs, waiting) = channel();
        let thread = thread::spawn(move || {
            let mut editor = Editor::new(Some(StartupData {
                working_directory: PathBuf::new(),
                scenes: vec![],
                named_objects: false,
            }));
            editor.settings.general.generate_previews = false;
            add_game(&mut editor);
            editor.add_editor_plugin(Hand(waiting));
            editor.run_headless();
        });
        let studio = Self { jobs, thread: Some(thread), project };
        studio.wait_until("the assets are listed", |editor| editor.engine.resource_manager.registry_is_loaded());
        studio
    }

    pub fn with<R: Send + 'static>(&self, job: impl FnOnce(&mut Editor) -> R + Send + 'static) -> R {
        let (sender, result) = channel();
        self.jobs.send(Box::new(move |editor| drop(sender.send(job(editor))))).expect("the editor has panicked");
        result.recv_timeout(PATIENCE).expect("the editor has panicked or hangs")
    }

    pub fn with_graph<R: Send + 'static>(&self, job: impl FnOnce(&mut Graph) -> R + Send + 'static) -> R {
        self.with(|editor| job(&mut scene(editor).graph))
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, is_done: impl Fn(&mut Editor) -> bool + Clone + Send + 'static) {
        let start = Instant::now();
        while !self.with(is_done.clone()) {
            assert!(start.elapsed() < PATIENCE, "it never came true that {what}");
        }
    }

    /// Returns when the editor has dealt with it.
    pub fn send(&self, message: impl FnOnce(&Editor) -> Message + Send + 'static) {
        self.with(|editor| editor.message_sender.send(message(editor)));
        self.with(|_| ());
    }

    pub fn new_scene(&self) {
        self.send(|_| Message::NewScene);
    }

    pub fn load(&self, path: &'static str) {
        self.send(move |_| Message::LoadScene(path.into()));
        self.wait_until("the scene is open", move |editor| {
            editor.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new(path))
        });
    }

    pub fn save(&self, path: &'static str) {
        self.send(move |editor| Message::SaveScene {
            id: editor.scenes.current_scene_entry_ref().id,
            path: path.into(),
        });
    }

    pub fn close_scene(&self) {
        self.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
    }

    pub fn select(&self, nodes: Vec<Handle<Node>>) {
        self.with(|editor| {
            editor
                .message_sender
                .do_command(ChangeSelectionCommand::new(Selection::new(GraphSelection::from_list(nodes))))
        });
        self.with(|_| ());
    }

    pub fn instantiate(&self, prefab: &str, name: &'static str, position: [f32; 3]) -> Handle<Node> {
        let prefab = prefab.to_owned();
        self.with(move |editor| {
            let prefab = block_on(editor.engine.resource_manager.request::<Model>(prefab)).unwrap();
            let node = prefab.instantiate(scene(editor));
            adopt(editor, node);
            let instance = &mut scene(editor).graph[node];
            instance.set_name(name);
            instance.set_position(position.into());
            node
        })
    }

    /// Plays a saved level, as the Play button would.
    pub fn play(&self, level: &str) -> Rig {
        Rig::with(Pawnkit::new().with_project(Project::at(self.project.folder.path())).with_level(level), 60.0)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.project.folder.path().join(path)).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.jobs.send(Box::new(|editor| editor.message_sender.send(Message::Exit { force: true })));
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

pub fn open_scene(editor: &mut Editor) -> &mut GameScene {
    editor.scenes.current_scene_controller_mut().downcast_mut().unwrap()
}

pub fn scene(editor: &mut Editor) -> &mut Scene {
    let scene = open_scene(editor).scene;
    &mut editor.engine.scenes[scene]
}

/// Makes a new node part of what is saved.
pub fn adopt(editor: &mut Editor, node: Handle<Node>) {
    let root = open_scene(editor).scene_content_root;
    scene(editor).graph.link_nodes(node, root);
}

/// The text widgets at and under `top`, with their words.
pub fn texts(ui: &UserInterface, top: Handle<UiNode>) -> impl Iterator<Item = (Handle<UiNode>, String)> + '_ {
    ui.traverse_iter(top).filter_map(|(handle, widget)| Some((handle, widget.cast::<Text>()?.text())))
}

/// The paths of the stock prefabs.
pub fn stock_prefabs() -> impl Iterator<Item = &'static str> {
    let paths = pawnkit_stock::FILES.iter().map(|(path, _)| *path);
    paths.filter(|path| path.ends_with(".rgs") && !path.starts_with("data/levels"))
}

/// A rig in the stock project, whatever the working folder is.
pub fn rig() -> Rig {
    Rig::with(Pawnkit::new().with_project(Project::at(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))), 60.0)
}
