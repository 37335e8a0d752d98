//! From the game's source to a module that a page can load, with whatever tools that lacks.

use crate::{
    workspace::{output_of, Game},
    Outcome,
};
use serde::Deserialize;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = include_str!("profile.toml");
/// As much as a desktop gives. The engine walks a scene by recursion.
const STACK: &str = "-Clink-arg=-zstack-size=8388608";

#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

/// Returns the folder of `module.js` and `module_bg.wasm`.
pub fn compile(game: &Game, profile: Option<&str>) -> Outcome<PathBuf> {
    add_target()?;
    let module = build(game, profile)?;
    let folder = game.work_folder.join("bound");
    let _ = fs::remove_dir_all(&folder);
    let flags = ["--target", "web", "--no-typescript", "--remove-name-section", "--out-name", "module", "--out-dir"];
    output_of(Command::new(binder(game)?).args(flags).arg(&folder).arg(module))?;
    Ok(folder)
}

fn add_target() -> Outcome<()> {
    let library = output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if !Path::new(library.trim()).is_dir() {
        output_of(Command::new("rustup").args(["target", "add", TARGET]))
            .map_err(|cause| format!("{cause} Install Rust's library for {TARGET} as you did Rust."))?;
    }
    Ok(())
}

fn build(game: &Game, profile: Option<&str>) -> Outcome<PathBuf> {
    let config = game.work_folder.join("profile.toml");
    fs::create_dir_all(&game.work_folder)
        .and_then(|()| fs::write(&config, PROFILE))
        .map_err(|error| format!("{} cannot be written: {error}. Make room, or allow writing.", config.display()))?;
    let mut command = game.cargo();
    command.args(["rustc", "--package", &game.package, &game.selection, "--target", TARGET]);
    command.args(["--profile", profile.unwrap_or("web"), "--message-format=json-render-diagnostics"]);
    let messages = output_of(command.arg("--config").arg(config).args(["--", STACK]))?;
    let files = messages.lines().rev().flat_map(serde_json::from_str::<Artifact>).flat_map(|built| built.filenames);
    let module = files.into_iter().find(|file| file.extension().is_some_and(|ending| ending == "wasm"));
    module.ok_or(format!("\"{}\" has built no .wasm file. Give --package the game's executor.", game.package))
}

/// `wasm-bindgen`, which must have the very version of the crate that the game was built with.
fn binder(game: &Game) -> Outcome<PathBuf> {
    let id = output_of(game.cargo().args(["pkgid", "wasm-bindgen"]))?;
    let version = id.trim().rsplit('@').next().unwrap_or_default();
    let root = game.work_folder.join(format!("wasm-bindgen-{version}"));
    let installed = root.join("bin/wasm-bindgen");
    let is_right = |program: &PathBuf| {
        let said = output_of(Command::new(program).arg("--version"));
        said.is_ok_and(|said| said.split_whitespace().nth(1) == Some(version))
    };
    if let Some(found) = [installed.clone(), "wasm-bindgen".into()].into_iter().find(is_right) {
        return Ok(found);
    }
    let mut install = game.cargo();
    install.args(["install", "wasm-bindgen-cli", "--bin", "wasm-bindgen", "--version", version]);
    // It runs for seconds, and would take minutes more to optimise.
    output_of(install.args(["--config", "profile.release.opt-level=1", "--root"]).arg(root))?;
    Ok(installed)
}
