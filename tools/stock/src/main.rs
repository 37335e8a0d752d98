//! Copies the stock prefabs, sounds, bindings and level into a project.

use pawnkit_stock::FILES;
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

const USAGE: &str = "Usage: pawnkit-stock [PROJECT]

Copies Pawnkit's stock files into the `data` folder of PROJECT, or of the working folder.
A file that is already there is never overwritten: delete one to get the stock version back.";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let is_flag = |argument: &PathBuf| argument.to_string_lossy().starts_with('-');
    if arguments.len() > 1 || arguments.iter().any(is_flag) {
        println!("{USAGE}");
        return ExitCode::from(if arguments == [Path::new("--help")] { 0 } else { 2 });
    }
    let project = arguments.first().map_or(Path::new("."), PathBuf::as_path);
    if !project.join("Cargo.toml").is_file() {
        eprintln!(
            "error: {} has no Cargo.toml. Run this in your project's folder, or name that folder.",
            project.display()
        );
        return ExitCode::from(2);
    }
    match copy_into(project) {
        Ok(copied) => {
            println!("Copied {copied} of {} stock files.", FILES.len());
            ExitCode::SUCCESS
        }
        Err((path, error)) => {
            eprintln!("error: {} cannot be copied: {error}. Make way for it, and run this again.", path.display());
            ExitCode::from(2)
        }
    }
}

fn copy_into(project: &Path) -> Result<usize, (PathBuf, io::Error)> {
    // Git may have changed a text file's line ends.
    let without_returns = |bytes: &[u8]| bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<u8>>();
    let mut copied = 0;
    for (name, bytes) in FILES {
        let path = project.join(name);
        match fs::read(&path) {
            Ok(old) if without_returns(&old) == without_returns(bytes) => {}
            Ok(_) => println!("Kept your own {name}."),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                create(&path, bytes).map_err(|error| (path, error))?;
                copied += 1;
            }
            Err(error) => return Err((path, error)),
        }
    }
    Ok(copied)
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = fs::File::create_new(path)?.write_all(bytes);
    // The next run would take half a file for the user's own.
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
