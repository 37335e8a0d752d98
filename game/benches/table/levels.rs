//! What a level's size costs.

use crate::{
    heap,
    measure::{medians, milliseconds, row, timed_tick_with, RATE},
    scenes,
};
use base64::prelude::{Engine, BASE64_STANDARD};
use pawnkit::{collide::Solids, input::Key, Block, Pawnkit, Rig};
use serde_json::json;
use std::{hint::black_box, path::Path};

/// Clear of the origin, on a grid of 4 m.
fn place(index: usize) -> [f32; 3] {
    [(index % 150) as f32 * 4.0 + 20.0, 0.5, (index / 150) as f32 * 4.0]
}

/// The least of three.
fn quickest(mut open: impl FnMut() -> Rig) -> f64 {
    let once = |_| {
        let mut rig: Option<Rig> = None;
        milliseconds(|| rig = Some(open()))
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

fn playtest_of_boxes(folder: &Path, count: usize, more: &str, end: &str) -> f64 {
    let boxes: String = (0..count).map(|index| format!("[[box]]\ncenter = {:?}\n{more}\n", place(index))).collect();
    let path = folder.join("boxes.toml");
    std::fs::write(&path, format!("seconds = 0.05\n{boxes}{end}")).expect("the folder is new");
    quickest(|| {
        let mut rig = Rig::playtest(Pawnkit::new(), &path);
        rig.play_out();
        rig
    })
}

/// So many nodes that share one mesh: a bumpy square of so many cells a side.
fn write_gltf(path: &Path, count: usize, cells: usize) {
    let corner =
        |x: usize, z: usize| [x as f32 / cells as f32, 0.01 * scenes::scatter(x * 999 + z, 8), z as f32 / cells as f32];
    let steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    let corners = (0..cells * cells).flat_map(|cell| steps.map(|(x, z)| corner(cell % cells + x, cell / cells + z)));
    let bytes: Vec<u8> = corners.flatten().flat_map(f32::to_le_bytes).collect();
    let document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": bytes.len(), "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes))}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": bytes.len() / 12, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": Vec::from_iter((0..count).map(|index| json!({"name": "tile", "mesh": 0, "translation": place(index)}))),
    });
    std::fs::write(path, document.to_string()).expect("the folder is new");
}

fn open(level: &Path) -> Rig {
    let mut rig = Rig::with(Pawnkit::new().with_level(level), RATE);
    rig.tick();
    rig
}

pub fn opening() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let level = folder.path().join("level.gltf");
    let [few, many] = [2000, 20_000].map(|count| playtest_of_boxes(folder.path(), count, "", ""));
    row("Opening 20000 static boxes", many, "2000", few, "ms", Some(12.0));
    let [few, many] = [2000, 20_000].map(|count| {
        write_gltf(&level, count, 1);
        quickest(|| open(&level))
    });
    row("Opening 20000 glTF nodes", many, "2000", few, "ms", Some(12.0));
    let traced = "[[expect]]\ntime = 0.05\nvalue = 'time'\nmin = 0";
    let [few, many] = [1000, 10_000].map(|count| playtest_of_boxes(folder.path(), count, "name = 'box'", traced));
    row("Tracing 10000 nodes of one name", many, "1000", few, "ms", Some(12.0));
    let [few, many] = [100, 1000].map(|count| {
        write_gltf(&level, count, 40);
        let before = heap::held();
        let rig = open(&level);
        let whole = heap::held();
        let _again = Solids::of(rig.graph());
        [whole - before, heap::held() - whole].map(|bytes| bytes as f64 / 1e6)
    });
    row("1000 instances of a mesh of 3200 triangles", many[0], "100", few[0], "MB", Some(3.0));
    row("The kit's collider index", many[1], "All of that", many[0], "MB", None);
}

/// The kit's and the engine's parts of a tick, in which so many megabytes pass through the cache as well.
fn tick_among(count: usize, megabytes: usize) -> [f64; 2] {
    let mut rig = Rig::with(Pawnkit::new(), RATE);
    rig.add(Block::floor(2000.0));
    (0..count).for_each(|index| _ = rig.add(Block::new(place(index), [1.0; 3])));
    rig.spawn("third_person", [0.0; 3]);
    rig.hold(Key::W);
    let mut ballast: Vec<u8> = vec![1; megabytes * 1_000_000];
    let mut empty_cache = || black_box(&mut ballast).iter_mut().step_by(64).for_each(|byte| *byte ^= 1);
    let [kit, engine, _] = medians(|| timed_tick_with(rig.mouse(20.0, 0.0), &mut empty_cache));
    [kit, engine]
}

pub fn among_statics() {
    let [few, many, few_cold] = [tick_among(200, 0), tick_among(20_000, 0), tick_among(200, 64)];
    row("The kit's part of a tick among 20000 static colliders", many[0], "200", few[0], "ms", Some(1.5));
    row("The same", many[0], "200, with the cache emptied in each tick", few_cold[0], "ms", None);
    row("The engine's part of that", many[1], "200", few[1], "ms", None);
}
