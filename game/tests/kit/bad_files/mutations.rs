//! Small files of our own, damaged at random from a seed. Each must play or be refused by name, with no panic or NaN.
//! `PROPTEST_CASES=1000` tries more of each.

use super::capped;
use crate::{
    gltf::{fixture, try_open},
    own_project::OwnProject,
    support::*,
};
use proptest::{collection::vec, prelude::any, sample::Index};
use serde_json::Value;
use std::{fs, panic::AssertUnwindSafe, path::Path};

const MEGABYTES: i64 = 600;
const SECONDS: u64 = 600;
const JSON_VALUES: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "255",
    "5121",
    "70000",
    "4294967295",
    "1e11",
    "1e39",
    "null",
    "[]",
    "{}",
    "\"VEC4\"",
];
const NUMBERS: [&str; 12] = ["0", "1", "2", "7", "-1", "255", "9999", "4294967295", "1e11", "1e30", "-inf", "nan"];

/// Where to strike, and with what.
type Strike = (Index, Index);
type Mutation = fn(&[u8], Strike) -> Vec<u8>;

fn change_a_byte(bytes: &[u8], (place, with): Strike) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    *place.get_mut(&mut bytes) = with.index(256) as u8;
    bytes
}

/// Cuts the file short, or drops or repeats a line.
fn change_a_line(bytes: &[u8], (place, with): Strike) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    let line = place.index(lines.len());
    match with.index(5) {
        0 => return bytes[..=place.index(bytes.len())].to_vec(),
        1 | 2 => lines[line] = b"\n",
        _ => lines.insert(line, lines[line]),
    }
    lines.concat()
}

fn change_a_number(bytes: &[u8], (place, with): Strike) -> Vec<u8> {
    let is_start = |&at: &usize| b":; [".contains(&bytes[at - 1]) && (bytes[at].is_ascii_digit() || bytes[at] == b'-');
    let starts: Vec<usize> = (1..bytes.len()).filter(is_start).collect();
    let start = *place.get(&starts);
    let length = bytes[start..].iter().take_while(|byte| b"-.0123456789".contains(byte)).count();
    [&bytes[..start], with.get(&NUMBERS).as_bytes(), &bytes[start + length..]].concat()
}

fn pointers(value: &Value, pointer: String) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let inner = fields.chain(items).flat_map(|(key, inner)| pointers(inner, format!("{pointer}/{key}")));
    inner.chain([pointer.clone()]).filter(|pointer| !pointer.is_empty()).collect()
}

/// In a `.gltf`, or in the JSON of a `.glb`.
fn change_a_json_value(bytes: &[u8], (place, with): Strike) -> Vec<u8> {
    let mut glb = ::gltf::Glb::from_slice(bytes).ok();
    let mut json: Value = serde_json::from_slice(glb.as_ref().map_or(bytes, |glb| &glb.json)).unwrap();
    let pointer = place.get(&pointers(&json, String::new())).clone();
    *json.pointer_mut(&pointer).unwrap() = serde_json::from_str(JSON_VALUES[with.index(JSON_VALUES.len())]).unwrap();
    let text = json.to_string().into_bytes();
    let Some(glb) = &mut glb else { return text };
    glb.json = text.into();
    glb.to_vec().unwrap()
}

fn change_binary_data(bytes: &[u8], strike: Strike) -> Vec<u8> {
    let mut glb = ::gltf::Glb::from_slice(bytes).unwrap();
    glb.bin = glb.bin.map(|data| change_a_byte(&data, strike).into());
    glb.to_vec().unwrap()
}

/// Writes `cases` copies to `path` for each mutation, each struck once or twice, and tries them.
fn try_mutants(
    path: &Path,
    original: &[u8],
    mutations: &[Mutation],
    cases: u32,
    open: impl Fn() -> Result<Rig, String>,
) {
    for (kind, mutate) in mutations.iter().enumerate() {
        let trial = |strikes: Vec<Strike>| {
            let mutant = strikes.iter().fold(original.to_vec(), |bytes, &strike| mutate(&bytes, strike));
            fs::write(path, &mutant).unwrap();
            println!("{}, mutation {kind}: {}", path.display(), first_change(original, &mutant));
            match open() {
                Ok(rig) => play(rig),
                Err(error) => assert!(error.contains(path.file_name().unwrap().to_str().unwrap()), "{error}"),
            }
            Ok(())
        };
        seeded(cases).run(&vec(any::<Strike>(), 1..3), trial).unwrap();
    }
}

fn first_change(original: &[u8], mutant: &[u8]) -> String {
    let at = original.iter().zip(mutant).take_while(|(old, new)| old == new).count();
    format!("at byte {at}, {}", mutant[at.saturating_sub(60)..mutant.len().min(at + 30)].escape_ascii())
}

fn play(mut rig: Rig) {
    rig.spawn("first_person", [0.5, 0.5, 0.5]);
    rig.hold(Key::W);
    for _ in 0..6 {
        rig.tick();
    }
    let seen = [rig.position(rig.possessed()), rig.view().pose.position];
    assert!(seen.iter().flatten().all(|number| number.is_finite()), "{seen:?}");
}

#[test]
fn damaged_gltf_files_play_or_are_refused() {
    capped::run(MEGABYTES, SECONDS, || {
        let folder = tempfile::tempdir().unwrap();
        let texts = ["skin.gltf", "sign.gltf", "zeroacc.gltf", "pointer.gltf"];
        let binaries = ["png_cut.glb", "ramp_draco.glb", "ramp_meshopt.glb", "ramp_instanced.glb"];
        let for_text: &[Mutation] = &[change_a_json_value, change_a_byte];
        let for_binary: &[Mutation] = &[change_a_json_value, change_binary_data, change_a_byte];
        for (name, mutations) in
            texts.map(|name| (name, for_text)).into_iter().chain(binaries.map(|name| (name, for_binary)))
        {
            let path = folder.path().join(name);
            try_mutants(&path, &fs::read(fixture(name)).unwrap(), mutations, 20, || {
                let mut rig = try_open(&path)?;
                // As a level its clips are still.
                rig.spawn(path.to_str().unwrap(), [0.0, -20.0, 0.0]);
                Ok(rig)
            });
        }
    });
}

#[test]
fn damaged_scenes_play_or_are_refused() {
    capped::run(MEGABYTES, SECONDS, || {
        let folder = tempfile::tempdir().unwrap();
        for name in ["props/crate.rgs", "projectiles/ball.rgs", "pawns/floater.rgs"] {
            let text = fs::read(Path::new("../data").join(name)).unwrap();
            let binary = Visitor::load_from_memory(&text).unwrap().save_binary_to_vec().unwrap();
            let path = folder.path().join(Path::new(name).file_name().unwrap());
            let as_level_and_prefab = || {
                let mut rig = try_open(&path)?;
                rig.spawn(path.to_str().unwrap(), [5.0, 0.0, 0.0]);
                Ok(rig)
            };
            try_mutants(&path, &text, &[change_a_number, change_a_line, change_a_byte], 30, as_level_and_prefab);
            try_mutants(&path, &binary, &[change_a_byte], 30, as_level_and_prefab);
        }
    });
}

const PLAYTEST: &str = r#"
seconds = 2
rate = 60
gravity = 9.81
screen = [640, 360]
[settings]
sensitivity = 0.5
[[box]]
name = "floor"
center = [0, -0.5, 0]
size = [40, 1, 40]
yaw = 30
[[spawn]]
prefab = "data/pawns/floater.rgs"
name = "p"
position = [0, 2, 0]
set = { "pawn.look_scale" = 1 }
[[at]]
time = 0.02
possess = "p"
press = ["W"]
mouse = [20, 5]
left_stick = [0.5, 1]
[[expect]]
time = 1
value = "nodes.p.position.1"
min = 0
"#;

/// `Rig::playtest` refuses a file with a panic of its own, which is told from any other by naming the file first.
fn try_playtest(path: &Path) -> Result<Rig, String> {
    std::panic::catch_unwind(AssertUnwindSafe(|| Rig::playtest(Pawnkit::new(), path)))
        .map_err(|payload| payload.downcast_ref::<String>().cloned().unwrap_or_default())
}

#[test]
fn damaged_toml_files_play_or_are_refused() {
    capped::run(MEGABYTES, SECONDS, || {
        let mutations: [Mutation; 3] = [change_a_number, change_a_line, change_a_byte];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("playtest.toml");
        let (usual, refusal) = (std::panic::take_hook(), path.display().to_string());
        std::panic::set_hook(Box::new(move |panic| {
            if !panic.payload_as_str().is_some_and(|words| words.starts_with(&refusal)) {
                usual(panic);
            }
        }));
        try_mutants(&path, PLAYTEST.as_bytes(), &mutations, 60, || try_playtest(&path));

        let project = OwnProject::with_stock_files();
        let bindings = fs::read("../data/input.toml").unwrap();
        let path = folder.path().join("input.toml");
        try_mutants(&path, &bindings, &mutations[1..], 30, || {
            project.write("data/input.toml", &String::from_utf8_lossy(&fs::read(&path).unwrap()));
            Rig::try_with(project.kit(), 60.0).map_err(|error| error.to_string())
        });
    });
}
