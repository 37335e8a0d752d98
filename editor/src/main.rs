//! The Fyrox editor with Pawnkit's scripts: `cargo editor [SCENE]`, or `cargo editor-hot [SCENE]`.

use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use pawnkit::{level::Project, Pawnkit};
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

// Links the engine as a shared library, so that the program and the game have one engine between them.
#[cfg(feature = "hot")]
use fyrox_dylib as _;

const STOCK_LEVEL: &str = "data/levels/playground.rgs";
const HOT_PACKAGE: &str = "pawnkit-dylib";
const USAGE: &str = "Usage: cargo editor [SCENE.rgs], or cargo editor-hot [SCENE.rgs] for hot reload.";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}\nWithout a scene, it opens {STOCK_LEVEL}.");
        return ExitCode::SUCCESS;
    }
    open(&arguments).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open(arguments: &[OsString]) -> Result<(), String> {
    let root = Project::find().root().to_owned();
    if !root.join("data").is_dir() {
        return Err(format!("{} has no `data` folder. Start the editor inside a project.", root.display()));
    }
    let scene = match arguments {
        [] => Some(PathBuf::from(STOCK_LEVEL)).filter(|level| root.join(level).is_file()),
        [scene] if !scene.to_string_lossy().starts_with('-') => Some(find_scene(&root, Path::new(scene))?),
        _ => return Err(format!("the editor takes one scene and no flags. {USAGE}")),
    };
    // The engine's paths, and its settings.ron, are relative to the working folder.
    env::set_current_dir(&root).map_err(|error| format!("{} cannot be entered: {error}.", root.display()))?;
    forget_cargo_run();
    let event_loop = EventLoop::new().map_err(|_| "there is no display to open the editor on. Run it on a desktop.")?;

    pawnkit_editor::prepare_settings(HOT_PACKAGE, cfg!(feature = "hot"));
    let scenes = scene.into_iter().collect();
    let mut editor = Editor::new(Some(StartupData { working_directory: PathBuf::new(), scenes, named_objects: false }));
    if cfg!(feature = "hot") {
        pawnkit_editor::add_hot_kit(&mut editor, HOT_PACKAGE)?;
    } else {
        pawnkit_editor::add_kit(&mut editor, Pawnkit::new);
    }
    editor.run(event_loop);
    Ok(())
}

/// The path in the project of a scene that is named from the working folder or from the project's.
fn find_scene(root: &Path, given: &Path) -> Result<PathBuf, String> {
    let name = given.display();
    let found = [given.to_owned(), root.join(given)].into_iter().find(|path| path.is_file());
    let found = found.and_then(|path| path.canonicalize().ok());
    let found = found.ok_or(format!("{name}: there is no such file. Name a scene such as {STOCK_LEVEL}."))?;
    if !found.extension().is_some_and(|ending| ending == "rgs" || ending == "ui") {
        return Err(format!("{name} is not a scene. Open a .rgs file, and drag a model into it."));
    }
    let inside = found.strip_prefix(root.canonicalize().as_deref().unwrap_or(root)).map(Path::to_owned);
    inside.map_err(|_| format!("{name} is outside the project. Copy it into {}.", root.join("data").display()))
}

/// The Play button's cargo would inherit these, and a build script that saw them change would run again.
fn forget_cargo_run() {
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            env::remove_var(name);
        }
    }
}
