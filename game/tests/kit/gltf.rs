//! glTF levels, with a generated file for each thing that an exporter may write.

mod compression;
mod documents;
mod lights;
mod looks;
mod motion;
mod omissions;
mod shapes;

use crate::support::*;
pub use documents::*;
use fyrox::{
    material::MaterialResourceBinding,
    scene::mesh::{
        buffer::{VertexAttributeUsage, VertexReadTrait},
        Mesh,
    },
};
use serde_json::{json, Value};
use std::{fs, path::Path};

#[test]
fn a_primitive_with_no_material_is_drawn_lit_and_solid() {
    let mut rig = open(&floor_document());
    let (drone, character) = (rig.spawn("drone", [0.0, 5.0, 0.0]), rig.spawn("first_person", [5.0, 2.0, 0.0]));

    rig.tick().possess(drone).hold(Key::ControlLeft).run(3.0);

    assert_eq!(fronts(&rig, "floor"), [UP; 2]);
    assert!(rig.graph().linear_iter().any(|node| node.is_directional_light()));
    assert_near!(rig.position(drone).y, 0.4, 0.02);
    assert_near!(rig.position(character).y, 0.0, 0.002);
}

#[test]
fn shared_meshes_and_meshes_out_of_order_stay_with_their_nodes() {
    let rig = open(&document(json!([
        {"mesh": 1}, {"mesh": 0, "translation": [10, 0, 0]}, {"name": "empty"}, {"mesh": 1, "translation": [20, 0, 0]},
    ])));

    assert_eq!([0.0, 10.0, 11.5, 21.5].map(|x| ground_at(&rig, x, 0.0)), [Some(1.0), Some(0.0), None, Some(1.0)]);
}

#[test]
fn nodes_with_one_name_or_none_keep_their_own_places_in_play() {
    let names = [json!("Cube"), json!("Cube"), json!("Cube (1)"), json!(""), Value::Null, Value::Null];
    let node =
        |(place, name): (usize, Value)| json!({"name": name, "mesh": place % 2, "translation": [place * 10, 0, 0]});
    let mut rig = open(&document(names.into_iter().enumerate().map(node).collect()));

    let meshes = rig.run(0.2).graph().linear_iter().filter(|node| node.is_mesh());

    let mut corners: Vec<f32> = meshes.map(|mesh| mesh.world_bounding_box().max.x).collect();
    corners.sort_by(f32::total_cmp);
    assert_eq!(corners, [1.0, 12.0, 21.0, 32.0, 41.0, 52.0]);
}

#[test]
fn collision_and_faces_follow_scaled_mirrored_and_nested_nodes() {
    let quarter = 0.5_f32.sqrt();
    let mut rig = open(&document(json!([
        {"children": [1], "translation": [100, 2, 0], "rotation": [0, quarter, 0, quarter], "scale": [-3, 2, 1]},
        {"name": "mirrored", "mesh": 1, "translation": [5, 0, 0], "scale": [1, 1, 0.5], "children": [2]},
        {"name": "twice", "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 20, 1]},
    ])));

    // The first is 12 m along Z and 2 m along X, about (100, 4, 15).
    assert_eq!(
        [(100.9, 20.9), (101.1, 15.0), (100.0, 8.9), (110.0, 15.0)].map(|(x, z)| ground_at(&rig, x, z)),
        [Some(4.0), None, None, Some(2.0)]
    );
    for front in ["mirrored", "twice"].into_iter().flat_map(|name| fronts(&rig, name)) {
        assert_near!(front, UP, 1e-4);
    }
    let dropped = rig.spawn("crate", [100.0, 6.0, 19.0]);
    assert_near!(rig.run(2.0).position(dropped).y, 4.4, 0.02);
}

#[test]
fn a_double_sided_material_is_drawn_from_both_sides() {
    let document = painted_floor(json!({"doubleSided": true}));

    assert_eq!(fronts(&open(&document), "floor"), [UP, UP, -UP, -UP]);
}

#[test]
fn a_buffer_and_a_texture_beside_it_are_found_under_any_name_and_no_file_is_changed() {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("мой уровень 1");
    fs::create_dir_all(folder.join("my textures")).unwrap();
    let mut document = floor_document();
    document["buffers"][0]["uri"] = json!("the%20floor.bin");
    document["images"] = json!([{"uri": "my%20textures/%E8%8D%89.png"}]);
    document["textures"] = json!([{"source": 0}]);
    document["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    document["meshes"][0]["primitives"][0]["material"] = json!(0);
    fs::write(folder.join("Yard.GLTF"), format!("\u{FEFF}{document:#}").replace('\n', "\r\n")).unwrap();
    fs::write(folder.join("the floor.bin"), squares()).unwrap();
    image::RgbImage::new(8, 4).save(folder.join("my textures/草.png")).unwrap();
    let files = || {
        walkdir::WalkDir::new(&top)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .map(|file| fs::read(file.path()).ok())
            .collect::<Vec<_>>()
    };
    let before = files();

    let mut rig = try_open(&folder.join("Yard.GLTF")).unwrap();

    assert_eq!(rig.faults(), [""; 0]);
    let material = mesh(&rig, "floor").surfaces()[0].material().data_ref().clone();
    let sizes = material.bindings().values().filter_map(|binding| match binding {
        MaterialResourceBinding::Texture(texture) => texture.value.as_ref()?.data_ref().kind().rectangle_size(),
        _ => None,
    });
    assert!(sizes.map(<[u32; 2]>::from).any(|size| size == [8, 4]));
    assert_eq!(files(), before);

    fs::remove_file(folder.join("my textures/草.png")).unwrap();
    assert!(try_open(&folder.join("Yard.GLTF")).unwrap().faults()[0].contains("草.png\", which is not beside it"));
}

#[test]
fn on_a_bare_level_the_player_sees_it_and_can_drop_and_take_every_stock_pawn() {
    for choice in 0..9 {
        let mut rig = open(&floor_document());
        let (travel, screen) = (rig.possessed(), Vec2::new(1280.0, 720.0));
        let pixel = rig.view().project(Vec3::new(6.0, 0.0, -4.0), screen).unwrap();
        assert!(pixel.min() > 0.0 && (screen - pixel).min() > 0.0);
        (0..choice).for_each(|_| _ = rig.tap(Key::T).tick());
        let hud = rig.hud();

        let pawn = rig.point(pixel).tap(Key::G).run(2.0).possessed();

        assert!(
            pawn != travel && hud.contains(&format!("G Drop: {}", rig.graph()[pawn].name().replace('_', " "))),
            "{hud}"
        );
        assert_near!(level(rig.position(pawn)), Vec3::new(6.0, 0.0, -4.0), 0.05);
        assert_in!(rig.position(pawn).y, -0.02..2.0);
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_its_name_and_the_cause() {
    let changed = |pointer: &str, value: Value| {
        let mut document = floor_document();
        document["extensionsRequired"] = json!([]);
        document["nodes"][0]["children"] = json!([]);
        *document.pointer_mut(pointer).unwrap() = value;
        document.to_string().into_bytes()
    };
    let scene = fs::read("../data/pawns/drone.rgs").unwrap();
    let files = [
        ("a.glb", Vec::new(), "empty"),
        ("a.glb", b"glTF\x02\0\0\0\xFF\0\0\0\x40\0\0\0JSON{}".to_vec(), "cut short at byte 22 of 255"),
        ("a.glb", b"\x89PNG\r\n\x1A\n\0\0".to_vec(), "not a glTF"),
        ("a.gltf", floor_document().to_string().as_bytes()[..99].to_vec(), "line 1 column 99"),
        ("a.gltf", changed("/extensionsRequired", json!(["ACME_voxels"])), "ACME_voxels"),
        ("a.gltf", changed("/buffers/0/uri", json!("lost.bin")), "\"lost.bin\", which is not beside it"),
        ("a.gltf", changed("/accessors/0/count", json!(4_000_000)), "`accessors[0]`"),
        ("a.gltf", changed("/nodes/0/children", json!([0])), "its own ancestor"),
        ("a.rgs", scene[..scene.len() / 2].to_vec(), "cut short"),
        ("a.rgs", b"hello".to_vec(), "not a Fyrox scene"),
        ("a.txt", b"hello".to_vec(), "Give a .rgs, .glb or .gltf"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in files {
        fs::write(folder.path().join(name), bytes).unwrap();

        let error = try_open(&folder.path().join(name)).err().unwrap_or_else(|| panic!("{cause}: it was opened"));

        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_scene_with_an_unknown_script_or_a_lost_asset_plays_and_names_the_node() {
    let scene = fs::read_to_string("../data/pawns/drone.rgs").unwrap();
    let meta = fs::read_to_string("../data/sounds/rotor.wav.meta").unwrap();
    let stranger = "11111111-2222-4333-8444-555555555555";
    let file = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();
    for (known, message) in [
        ("e07c2a56-b8d3-41f9-a4c5-2d6b93f1087e", "Node \"Arm\": its script"),
        (meta.split('"').nth(1).unwrap(), "Node \"RotorSound\": its asset"),
    ] {
        fs::write(&file, format!("\u{FEFF}{}", scene.replace(known, stranger).replace('\n', "\r\n"))).unwrap();
        let mut rig = try_open(file.path()).unwrap();

        let faults = rig.faults();

        assert!(faults.len() == 1 && faults[0].starts_with(message), "{faults:?}");
        rig.hold(Key::W).run(1.0);
        assert!(rig.position(rig.possessed()).z > 1.0);
    }
}
