//! A user's own game in a temporary folder: the kit, the stock data, the probe and a level.

use crate::probe::{kit, Probe};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use pawnkit::{level::Project, prelude::*, Rig};
use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

pub const LEVEL: &str = "data/levels/flight.rgs";
pub const SCRIPT: &str = "probe/src/probe.rs";

const MANIFEST: &str = r#"
[package]
name = "hot-probe"
version = "0.0.0"
edition = "2021"

[lib]
crate-type = ["cdylib"]

[features]
hot = ["dep:fyrox-dylib"]

[dependencies]
fyrox.workspace = true
fyrox-dylib = { workspace = true, optional = true }
pawnkit.workspace = true
serde_json.workspace = true
"#;
const LIBRARY: &str = "use fyrox_dylib as _; mod probe; pawnkit::export_game!(probe::kit());";
const PROGRAM: &str = r#"use fyrox_dylib as _; mod probe;
fn main() -> std::process::ExitCode { pawnkit::run_hot(probe::kit(), "hot-probe") }"#;

pub struct OwnGame(tempfile::TempDir);

impl OwnGame {
    pub fn create() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let read = |name: &str| fs::read_to_string(ours.join(name)).unwrap();
        // With our profile and versions, and the kit at the same place in its workspace, cargo builds neither anew.
        let workspace = read("Cargo.toml");
        let shared = &workspace[workspace.find("[workspace.package]").unwrap()..];
        game.write("Cargo.toml", format!("[workspace]\nmembers = [\"game\", \"probe\"]\nresolver = \"2\"\n{shared}"));
        game.write("Cargo.lock", read("Cargo.lock"));
        symlink(ours.join("game"), game.path("game")).unwrap();
        game.write("probe/Cargo.toml", MANIFEST);
        game.write("probe/src/lib.rs", LIBRARY);
        game.write("probe/src/main.rs", PROGRAM);
        game.write(SCRIPT, include_str!("probe.rs"));
        pawnkit_stock::FILES.iter().for_each(|(name, bytes)| game.write(name, bytes));
        game.save_level("orbit");
        game
    }

    /// A level with no floor: this pawn, then a drone, the probe, and a ball that flies for ever.
    pub fn save_level(&self, first_pawn: &str) {
        let mut rig = Rig::with(kit().with_project(Project::at(self.0.path())), 60.0);
        rig.spawn(first_pawn, [0.0, 10.0, -20.0]);
        let (drone, ball) = (rig.spawn("drone", [20.0, 10.0, 0.0]), rig.spawn("ball", [0.0, 30.0, 0.0]));
        rig.set(drone, "'pawn.view_settle_rate' = 0");
        rig.set(ball, "velocity = [1, 0, 0], initial_speed = 0, gravity_scale = 0, lifetime = 0");
        PivotBuilder::new(BaseBuilder::new().with_script(Probe::default())).build(rig.graph_mut());
        let mut visitor = Visitor::new();
        rig.scene_mut().save("Scene", &mut visitor).unwrap();
        self.write(LEVEL, visitor.save_ascii_to_string());
    }

    /// Makes all the changes in one save.
    #[track_caller]
    pub fn edit(&self, name: &str, changes: &[(&str, &str)]) {
        let mut text = fs::read_to_string(self.path(name)).unwrap();
        for (old, new) in changes {
            assert!(text.contains(old), "{name} has no {old:?}");
            text = text.replacen(old, new, 1);
        }
        self.write(name, text);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The file is replaced whole, so that a slow write is not taken for two saves.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let (path, draft) = (self.path(name), self.path("draft"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, bytes).and_then(|()| fs::rename(draft, path)).unwrap();
    }
}
