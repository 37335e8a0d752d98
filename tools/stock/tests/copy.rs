//! The command, as a user runs it.

use pawnkit_stock::FILES;
use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

const DRONE: &str = "data/pawns/drone.rgs";

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("Cargo.toml"), "[workspace]").unwrap();
    folder
}

/// Its exit status, and all that it said.
fn run(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_pawnkit-stock")).current_dir(folder).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn copies_every_file_as_the_repository_has_it() {
    let (project, repository) = (project(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    assert_eq!(run(project.path(), &[]), (0, format!("Copied {0} of {0} stock files.\n", FILES.len())));
    let names = FILES.iter().map(|(name, _)| *name);
    for name in names.chain([DRONE, "data/pawns/drone.rgs.meta", "data/input.toml"]) {
        assert!(fs::read(project.path().join(name)).unwrap() == fs::read(repository.join(name)).unwrap(), "{name}");
    }
}

#[test]
fn keeps_a_changed_file_and_brings_back_a_deleted_one() {
    let project = project();
    let (bindings, drone) = (project.path().join("data/input.toml"), project.path().join(DRONE));
    run(project.path(), &[]);
    fs::write(&bindings, "# mine").unwrap();
    fs::remove_file(&drone).unwrap();
    let said = format!("Kept your own data/input.toml.\nCopied 1 of {} stock files.\n", FILES.len());
    assert_eq!(run(project.path(), &[]), (0, said));
    assert_eq!(fs::read_to_string(bindings).unwrap(), "# mine");
    assert!(drone.is_file());
}

#[test]
fn windows_line_ends_are_no_change() {
    let project = project();
    run(project.path(), &[]);
    let bindings = project.path().join("data/input.toml");
    fs::write(&bindings, fs::read_to_string(&bindings).unwrap().replace('\n', "\r\n")).unwrap();
    assert_eq!(run(project.path(), &[]), (0, format!("Copied 0 of {} stock files.\n", FILES.len())));
}

#[test]
fn copies_only_into_a_project() {
    let (project, elsewhere) = (project(), TempDir::new().unwrap());
    let (status, said) = run(elsewhere.path(), &[]);
    assert!(status == 2 && said.contains("has no Cargo.toml"), "{said}");
    assert_eq!(run(elsewhere.path(), &[project.path().to_str().unwrap()]).0, 0);
    assert!(project.path().join(DRONE).is_file() && !elsewhere.path().join("data").exists());
}

#[test]
fn a_file_in_the_way_is_an_error() {
    let project = project();
    fs::write(project.path().join("data"), "not a folder").unwrap();
    let (status, said) = run(project.path(), &[]);
    assert!(status == 2 && said.contains("input.toml cannot be copied"), "{said}");
}

#[test]
fn a_flag_gets_the_usage_and_copies_nothing() {
    let project = project();
    for (flag, wanted) in [("--help", 0), ("--force", 2)] {
        let (status, said) = run(project.path(), &[flag]);
        assert!(status == wanted && said.starts_with("Usage:"), "{flag}: {said}");
    }
    assert!(!project.path().join("data").exists());
}
