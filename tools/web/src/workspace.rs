//! What cargo says of the game.

use crate::Outcome;
use serde::Deserialize;
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

pub struct Game {
    pub package: String,
    /// The flag that has cargo build the package's library, or its program.
    pub selection: String,
    /// The folder that holds `data`.
    pub project: PathBuf,
    pub work_folder: PathBuf,
    workspace: PathBuf,
}

impl Game {
    pub fn find(name: &str, manifest: Option<&Path>) -> Outcome<Self> {
        let mut command = cargo();
        command.args(["metadata", "--format-version", "1", "--no-deps"]);
        let json = output_of(command.args(manifest.into_iter().flat_map(|file| [Path::new("--manifest-path"), file])))
            .map_err(|cause| format!("{cause} Run this in your game's folder."))?;
        let metadata: Metadata =
            serde_json::from_str(&json).map_err(|error| format!("cargo is not understood: {error}."))?;
        let Some(package) = metadata.packages.iter().find(|package| package.name == name) else {
            let names: Vec<&str> = metadata.packages.iter().map(|package| package.name.as_str()).collect();
            return Err(format!("there is no package \"{name}\". Give --package one of: {}.", names.join(", ")));
        };
        let of_kind = |kind: &str| package.targets.iter().find(|target| target.kind.iter().any(|own| own == kind));
        let selection = match (of_kind("cdylib"), of_kind("bin")) {
            (Some(_), _) => "--lib".to_owned(),
            (None, Some(program)) => format!("--bin={}", program.name),
            (None, None) => {
                return Err(format!("\"{name}\" has no cdylib and no program. Give --package one that has."))
            }
        };
        let project = package.manifest_path.ancestors().find(|folder| folder.join("data").is_dir());
        let project = project.ok_or(format!("\"{name}\" has no `data` folder in or above it. Run `pawnkit-stock`."))?;
        let work_folder = metadata.target_directory.join("pawnkit-web");
        Ok(Self {
            package: name.to_owned(),
            selection,
            project: project.to_owned(),
            work_folder,
            workspace: metadata.workspace_root,
        })
    }

    /// In the game's workspace.
    pub fn cargo(&self) -> Command {
        let mut command = cargo();
        command.current_dir(&self.workspace);
        command
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// What it says of faults goes to the terminal.
pub fn output_of(command: &mut Command) -> Outcome<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(1));
    let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("`{name}` cannot be run: {error}."))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(text).ok_or(format!("`{name}` has failed, as it says above."))
}
