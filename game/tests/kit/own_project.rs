//! A user's own project: what it is told when a stock file is missing, and how built-in files stand in.

use pawnkit::{level::Project, prelude::*, Pawnkit, Rig};
use std::{fs, path::Path};
use tempfile::TempDir;

const LEVEL: &str = "data/scene.rgs";
const BUILT_IN: &[(&str, &[u8])] = &[("data/input.toml", b"[actions]\nmove_forward = ['I']")];

pub struct OwnProject(TempDir);

impl OwnProject {
    pub fn with_stock_files() -> Self {
        let (folder, stock) = (TempDir::new().unwrap(), Project::find());
        for entry in walkdir::WalkDir::new(stock.root().join("data")).into_iter().flatten() {
            let copy = folder.path().join(entry.path().strip_prefix(stock.root()).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir(copy).unwrap();
            } else {
                fs::copy(entry.path(), copy).unwrap();
            }
        }
        Self(folder)
    }

    /// One whose level holds a stock prefab, and which has lost these files since.
    fn that_lost(prefab: &str, files: &[&str]) -> Self {
        let project = Self::with_stock_files();
        let mut rig = Rig::with(project.kit(), 60.0);
        rig.spawn(prefab, [0.0, 5.0, 0.0]);
        project.save(&mut rig, LEVEL);
        files.iter().for_each(|file| fs::remove_file(project.0.path().join(file)).unwrap());
        project
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn kit(&self) -> Pawnkit {
        Pawnkit::new().with_project(Project::at(self.0.path()))
    }

    pub fn write(&self, path: impl AsRef<Path>, text: &str) {
        fs::write(self.0.path().join(path), text).unwrap();
    }

    /// Saves the rig's scene as the editor would.
    pub fn save(&self, rig: &mut Rig, path: &str) {
        let mut visitor = Visitor::new();
        rig.scene_mut().save("Scene", &mut visitor).unwrap();
        self.write(path, &visitor.save_ascii_to_string());
    }
}

#[track_caller]
fn assert_names_the_command(faults: &[String], cause: &str) {
    let is_helpful = |fault: &String| fault.contains(cause) && fault.contains("run `pawnkit-stock`");
    assert!(faults.iter().any(is_helpful), "{cause}: {faults:#?}");
}

#[test]
fn missing_bindings_name_the_command_and_the_stock_keys_still_work() {
    let project = OwnProject::that_lost("drone", &["data/input.toml"]);
    let mut rig = Rig::with(project.kit().with_level(LEVEL), 60.0);

    assert_names_the_command(&rig.faults(), "data/input.toml");
    assert_eq!(rig.faults().len(), 1);
    rig.hold(pawnkit::input::Key::W).run(1.0);
    assert!(rig.position(rig.possessed()).z > 5.0);
}

#[test]
fn a_prefab_that_a_level_misses_names_the_command() {
    let cases: [&[&str]; 4] = [
        &["data/pawns/drone.rgs"],
        &["data/pawns/drone.rgs", "data/pawns/drone.rgs.meta"],
        &["data/projectiles/missile.rgs"],
        &["data/sounds/rotor.wav"],
    ];
    for lost in cases {
        let project = OwnProject::that_lost("drone", lost);
        assert_names_the_command(&Rig::with(project.kit().with_level(LEVEL), 60.0).faults(), "is missing");
    }
}

#[test]
fn a_missing_stock_level_names_the_command() {
    let level = "data/levels/playground.rgs";
    let project = OwnProject::that_lost("drone", &[level]);
    let error = Rig::try_with(project.kit().with_level(level), 60.0).err().unwrap();
    assert_names_the_command(&[error.to_string()], level);
}

#[test]
#[should_panic(expected = "run `pawnkit-stock`")]
fn a_prefab_that_is_asked_for_names_the_command() {
    let project = OwnProject::that_lost("drone", &["data/pawns/car.rgs"]);
    Rig::with(project.kit(), 60.0).spawn("car", [0.0; 3]);
}

#[test]
fn a_program_with_built_in_files_plays_a_level_of_a_project_that_has_no_bindings() {
    let project = OwnProject::that_lost("floater", &["data/input.toml"]);
    let kit = Pawnkit::new().with_project(Project::at(project.0.path()).or_built_in(BUILT_IN));
    let mut rig = Rig::with(kit.with_level(LEVEL), 60.0);

    assert_eq!(rig.faults(), [""; 0]);
    rig.hold(pawnkit::input::Key::I).run(1.0);
    assert!(rig.position(rig.find("floater")).z > 5.0);
}
