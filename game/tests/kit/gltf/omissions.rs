//! What is left out is listed, and the rest plays.

use super::*;
use crate::own_project::OwnProject;
use image::ImageFormat;

fn textured_floor(image: &[u8]) -> Value {
    let mut document = painted_floor(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    document["images"] = json!([{"name": "grass", "uri": data_uri(image)}]);
    document["textures"] = json!([{"source": 0}]);
    document
}

#[track_caller]
fn assert_lists(rig: &mut Rig, words: &[&str]) {
    let faults = rig.faults();
    assert!(faults.len() == 1 && words.iter().all(|word| faults[0].contains(word)), "{words:?}: {faults:#?}");
}

#[test]
fn a_texture_that_is_cut_short_is_named_and_the_level_plays() {
    let mut rig = try_open(&fixture("png_cut.glb")).unwrap();

    assert_lists(&mut rig, &["png_cut.glb", "`images[0]` is left out", "cut short"]);
    assert_eq!(ground_at(&rig, 1.0, 2.0), Some(0.0));
}

#[test]
fn one_bad_texture_of_any_kind_leaves_the_others() {
    let webp = picture(64, 64, ImageFormat::WebP);
    for (bytes, cause) in [
        (&webp[..webp.len() / 2], "cut short"),
        (b"\xABKTX 20\xBB\r\n\x1A\n", "Save it as PNG, JPEG or WebP"),
        (&picture(16_385, 1, ImageFormat::Png), "at most 16384"),
    ] {
        let mut document = textured_floor(bytes);
        push(&mut document, "images", json!({"uri": data_uri(&picture(2, 2, ImageFormat::Png))}));
        document["materials"][0]["occlusionTexture"] =
            json!({"index": push(&mut document, "textures", json!({"source": 1}))});

        let mut rig = try_document(&document).unwrap();

        assert_lists(&mut rig, &["\"grass\"", cause]);
        let material = mesh(&rig, "floor").surfaces()[0].material().data_ref();
        assert!(material.texture("diffuseTexture").is_none() && material.texture("aoTexture").is_some());
    }
}

#[test]
fn each_thing_that_cannot_be_drawn_is_listed() {
    type Change = fn(&mut Value);
    let changes: [(Change, &str); 10] = [
        (
            |file| _ = push(&mut file["meshes"][0], "primitives", json!({"attributes": {"POSITION": 1}, "mode": 1})),
            "lines",
        ),
        (|file| _ = push(&mut file["meshes"][0], "primitives", json!({"attributes": {}})), "no positions"),
        (|file| file["materials"] = json!([{"extensions": {"KHR_materials_sheen": {}}}]), "KHR_materials_sheen"),
        (|file| primitive(file)["material"] = json!(7), "a material that is not there"),
        (|file| primitive(file)["targets"] = vec![json!({"POSITION": 0}); 129].into(), "over 128 morph targets"),
        (|file| file["nodes"][0]["rotation"] = json!([0, 0, 0, 0]), "rotation of all zeros"),
        (
            |file| file["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 3}}),
            "the light of `nodes[0]`",
        ),
        (|file| file["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1]), "sheared"),
        (
            |file| {
                push(file, "nodes", json!({"name": "attic", "mesh": 1}));
                file["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
            },
            "(\"attic\") is outside the file's main scene",
        ),
        (
            |file| {
                file["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]);
                file["nodes"][0]["camera"] = json!(0);
            },
            "cameras",
        ),
    ];
    for (change, words) in changes {
        let mut document = floor_document();
        change(&mut document);

        let mut rig = try_document(&document).unwrap();

        assert_lists(&mut rig, &[".gltf: ", words]);
        assert_eq!(ground_at(&rig, 0.1, 0.2), Some(0.0), "{words}");
    }
    assert_lists(
        &mut try_open(&fixture("pointer.gltf")).unwrap(),
        &["/materials/0/pbrMetallicRoughness/roughnessFactor"],
    );
}

#[test]
fn it_is_listed_for_a_model_that_is_spawned_or_is_in_a_prefab_in_a_level() {
    let project = OwnProject::with_stock_files();
    project.write("data/own.gltf", &textured_floor(b"no picture").to_string());
    project.write("data/own.gltf.meta", "(resource_id: \"5b7d9f10-2c4e-4a86-b3d5-7f9e1a3c5d68\")");
    project.write("data/hut.rgs.meta", "(resource_id: \"9e1c3a50-7d2f-4b64-8c0a-1f3b5d7e9a24\")");
    let words = ["data/own.gltf: ", "\"grass\""];
    for (inner, outer) in [("data/own.gltf", "data/hut.rgs"), ("data/hut.rgs", "data/village.rgs")] {
        let mut rig = Rig::with(project.kit(), 60.0);
        rig.spawn(inner, [0.0; 3]);
        rig.spawn(inner, [50.0, 0.0, 0.0]);
        project.save(&mut rig, outer);

        assert!(Pawnkit::new().check(rig.scene_mut())[0].message.contains("\"grass\""));
        assert_lists(&mut rig, &words);
        assert_lists(&mut Rig::with(project.kit().with_level(outer), 60.0), &words);
    }
    let village = || Rig::with(project.kit().with_level("data/village.rgs"), 60.0);

    project.write("data/own.gltf", &floor_document().to_string());
    assert_eq!(village().faults(), [""; 0]);
    project.write("data/own.gltf", "{");
    assert_lists(&mut village(), &["data/own.gltf cannot be loaded", "cut short"]);
}
