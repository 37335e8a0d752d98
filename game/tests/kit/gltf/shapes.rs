//! Valid files of unusual kinds play, and are solid where they are drawn.

use super::*;

#[test]
fn a_character_stands_on_each_unusual_floor() {
    let floors = [("emptyscene", 0.0), ("flat", 0.0), ("pointer", 0.0), ("skin", 2.0), ("zeroacc", 0.0)];
    for (name, height) in floors {
        let mut rig = try_open(&fixture(&format!("{name}.gltf"))).unwrap();
        let character = rig.spawn("first_person", [0.0, 4.0, 0.0]);

        rig.run(2.0);

        assert_near!(rig.position(character).y, height, 0.002);
        assert_eq!(rig.notices().len(), usize::from(name == "pointer"), "{:?}", rig.notices());
    }
}

#[test]
fn a_matrix_that_flattens_a_node_keeps_its_turn_and_one_of_zeros_does_no_harm() {
    // X goes to 3 m along -Z, Y to nothing, and Z to X.
    let flattening = [0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 10, 5, 0, 1];
    let mut rig = open(&document(json!([{"mesh": 1, "matrix": flattening}, {"mesh": 1, "scale": [0, 0, 0]}])));
    let dropped = rig.spawn("crate", [10.0, 7.0, 4.0]);

    assert_eq!([(11.9, 5.9), (12.1, 0.0), (0.5, 0.5)].map(|(x, z)| ground_at(&rig, x, z)), [Some(5.0), None, None]);
    assert_near!(rig.run(2.0).position(dropped).y, 5.4, 0.02);
}

#[test]
fn collision_follows_the_morph_weights_of_the_node_or_else_of_the_mesh() {
    let mut document = document(json!([
        {"mesh": 0, "scale": [5, 2, 5]}, {"mesh": 0, "translation": [20, 0, 0], "weights": [0.25, 1]},
    ]));
    let lifts = [4.0, -0.5].map(|lift| json!({"POSITION": add_floats(&mut document, &[[0.0, lift, 0.0]; 6])}));
    primitive(&mut document)["targets"] = lifts.into();
    document["meshes"][0]["weights"] = json!([0.5, 0]);
    let mut rig = open(&document);

    assert_eq!([0.0, 20.0].map(|x| ground_at(&rig, x, 0.5)), [Some(4.0), Some(0.5)]);
    assert_eq!(rig.graph().linear_iter().filter(|node| node.is_mesh() && node.global_visibility()).count(), 2);
    let dropped = rig.spawn("crate", [2.0, 6.0, 1.0]);
    assert_near!(rig.run(2.0).position(dropped).y, 4.4, 0.02);
}

#[test]
fn collision_follows_blended_bones_and_each_skins_own_bind_pose_however_many_joints_it_has() {
    let mut nodes = vec![json!({"mesh": 0, "skin": 0, "translation": [0, 30, 0]}), json!({"mesh": 0, "skin": 1})];
    nodes.extend((0..300).map(|joint| json!({"translation": [0, joint as f32 / 100.0, 0]})));
    let mut document = document(nodes.into());
    let view = add_bytes(&mut document, &[100_u16, 280, 0, 0].map(u16::to_le_bytes).as_flattened().repeat(6));
    let joints = json!({"bufferView": view, "componentType": 5123, "count": 6, "type": "VEC4"});
    primitive(&mut document)["attributes"]["JOINTS_0"] = push(&mut document, "accessors", joints).into();
    primitive(&mut document)["attributes"]["WEIGHTS_0"] =
        add_floats(&mut document, &[[0.75, 0.25, 0.0, 0.0]; 6]).into();
    let aside = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 10.0, -1.0, 0.0, 1.0];
    let (all, poses): (Vec<u32>, usize) = ((2..302).collect(), add_floats(&mut document, &[aside; 300]));
    document["skins"] = json!([{"joints": all}, {"joints": all, "inverseBindMatrices": poses}]);

    let rig = open(&document);

    assert_eq!([0.0, 10.0].map(|x| ground_at(&rig, x, 0.5)), [Some(1.45), Some(0.45)]);
}

#[test]
fn sparse_and_interleaved_accessors_and_indices_written_as_decimals_are_read() {
    let mut document = document(json!([{"mesh": 0.0}]));
    let padded = [[-1.0, 2.0, -1.0, 9.0], [-1.0, 2.0, 1.0, 9.0], [7.0; 4]];
    let padded = add_floats(&mut document, &padded);
    let view = document["accessors"][padded]["bufferView"].as_u64().unwrap() as usize;
    document["bufferViews"][view]["byteStride"] = json!(16);
    let rows = json!({"bufferView": add_bytes(&mut document, &[2]), "componentType": 5121});
    let values =
        json!({"bufferView": add_bytes(&mut document, [1_f32, 2.0, 1.0].map(f32::to_le_bytes).as_flattened())});
    let sparse = json!({"count": 1, "indices": rows, "values": values});
    document["accessors"][0] =
        json!({"bufferView": view, "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse});

    let rig = open(&document);

    assert_eq!([(-0.5, 0.5), (0.5, -0.5)].map(|(x, z)| ground_at(&rig, x, z)), [Some(2.0), None]);
}

#[test]
fn a_node_that_the_file_hides_is_neither_drawn_nor_solid() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    let rig = open(&document(json!([{"mesh": 0}, {"name": "roof", "mesh": 1, "extensions": hidden}])));

    assert!(!mesh(&rig, "roof").global_visibility());
    assert_eq!(ground_at(&rig, 0.0, 0.5), Some(0.0));
}

#[test]
fn a_mesh_that_is_scaled_to_almost_nothing_does_no_harm() {
    let mut document = document(json!([{"mesh": 0, "scale": [1e-39, 1e-39, 1e-39]}, {"mesh": 1}]));
    let strip: Vec<[f32; 3]> = (0..30).map(|corner| [corner as f32, 0.0, (corner % 2) as f32]).collect();
    primitive(&mut document)["attributes"]["POSITION"] = add_floats(&mut document, &strip).into();

    assert_eq!(ground_at(open(&document).run(0.1), 1.0, 0.5), Some(1.0));
}
