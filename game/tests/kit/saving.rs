//! Files that are saved while the game runs.

mod assets;
mod broken;
mod levels;
mod prefabs;

use crate::support::*;
use fyrox::{
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
    scene::Scene,
};
use pawnkit::level::Project;
use serde_json::{json, Value};
use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const DRONE: &str = "data/pawns/drone.rgs";
const LEVEL: &str = "data/levels/yard.rgs";

/// A copy of the stock project, and a designer's hands on it.
struct Studio(tempfile::TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        let stock = Project::find();
        let entries = walkdir::WalkDir::new(stock.root().join("data")).into_iter().flatten();
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            studio.write(file.path().strip_prefix(stock.root()).unwrap(), fs::read(file.path()).unwrap());
        }
        studio
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn kit(&self) -> Pawnkit {
        Pawnkit::new().register::<Listener>().with_project(Project::at(self.0.path()))
    }

    fn rig(&self) -> Rig {
        Rig::with(self.kit(), 60.0)
    }

    fn play(&self, level: impl Into<PathBuf>) -> Rig {
        let mut rig = Rig::with(self.kit().with_level(level), 60.0);
        rig.start();
        rig
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Gives a new file its UUID, as the editor does.
    fn add_meta(&self, name: &str) {
        self.write(format!("{name}.meta"), format!("(resource_id: \"{}\")", Uuid::new_v4()));
    }

    fn save(&self, name: &str, scene: &mut Scene) {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        self.write(name, visitor.save_ascii_to_string());
    }

    /// Makes a new level or prefab.
    fn create(&self, name: &str, build: impl FnOnce(&mut Rig)) {
        let mut rig = self.rig();
        build(&mut rig);
        self.add_meta(name);
        self.save(name, rig.scene_mut());
    }

    /// Opens a level or prefab, changes it and saves it. `change` is given its root.
    fn edit(&self, name: &str, change: impl FnOnce(&mut Rig, Handle<Node>)) {
        let mut rig = self.rig();
        let model = block_on(rig.engine().resource_manager.request::<Model>(name)).unwrap();
        *rig.scene_mut() = model.data_ref().get_scene().clone_one_to_one().0;
        let root = rig.graph().get_root();
        change(&mut rig, root);
        self.save(name, rig.scene_mut());
    }

    fn set(&self, name: &str, fields: &str) {
        self.edit(name, |rig, root| _ = rig.set(root, fields));
    }

    /// A glTF of level squares 20 m across, each with a name and an x. Their height is in the `.bin` beside it.
    fn export(&self, name: &str, squares: &[(&str, f32)], height: f32) {
        self.export_height(name, height);
        self.write(name, gltf_of(name, squares).to_string());
    }

    fn export_height(&self, name: &str, height: f32) {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
        let numbers = corners.into_iter().flat_map(|[x, z]: [f32; 2]| [x * 10.0, height, z * 10.0]);
        self.write(Path::new(name).with_extension("bin"), numbers.flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
    }
}

fn gltf_of(name: &str, squares: &[(&str, f32)]) -> Value {
    let buffer = Path::new(name).with_extension("bin").file_name().unwrap().to_string_lossy().replace(' ', "%20");
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 72, "uri": buffer}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": squares.iter().map(|(name, x)| json!({"name": name, "mesh": 0, "translation": [x, 0, 0]})).collect::<Value>(),
    })
}

fn add_instance(rig: &mut Rig, prefab: &str, parent: Handle<Node>) -> Handle<Node> {
    let model = block_on(rig.engine().resource_manager.request::<Model>(prefab)).unwrap();
    let instance = model.instantiate(rig.scene_mut());
    rig.graph_mut().link_nodes(instance, parent);
    instance
}

/// Plays and draws until it is so. The system tells of a save in its own time.
#[track_caller]
fn play_until(rig: &mut Rig, mut is_done: impl FnMut(&mut Rig) -> bool) {
    let start = Instant::now();
    while !is_done(rig.tick()) {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came about: {:#?}", rig.notices());
        rig.draw(0.5);
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[track_caller]
fn play_until_told(rig: &mut Rig, words: &str) {
    play_until(rig, |rig| rig.notices().iter().any(|notice| notice.contains(words)));
}

fn has_node(rig: &Rig, name: &str) -> bool {
    rig.graph().find_by_name_from_root(name).is_some()
}

fn ground_at(rig: &Rig, x: f32) -> Option<f32> {
    let hit = rig.solids().ray(Vec3::new(x, 50.0, -8.0), UP * -100.0, Filter::default());
    hit.map(|hit| (hit.contact.point.y * 100.0).round() / 100.0)
}
