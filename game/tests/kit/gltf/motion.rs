//! Clips play as glTF defines them.

use super::*;

const RATE: f32 = 100.0;

/// Spawns the file, and plays the one tick by which the engine shows its keys late.
fn play(path: &Path) -> Rig {
    let mut rig = Rig::at(RATE);
    rig.spawn(path.to_str().unwrap(), [0.0; 3]);
    rig.tick();
    rig
}

fn animated<const WIDTH: usize>(mut document: Value, target: Value, how: &str, keys: &[[f32; WIDTH]]) -> Rig {
    let (input, output) = (add_floats(&mut document, &[[0.0], [2.0]]), add_floats(&mut document, keys));
    let sampler = json!({"input": input, "output": output, "interpolation": how});
    document["animations"] = json!([{"samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}]);
    let file = tempfile::Builder::new().suffix(".gltf").tempfile().unwrap();
    fs::write(&file, document.to_string()).unwrap();
    play(file.path())
}

fn yaw(degrees: f32) -> [f32; 4] {
    Angles::from_yaw(degrees).rotation().coords.into()
}

#[test]
fn rotation_keys_of_opposite_sign_turn_the_short_way() {
    let mut rig = play(&fixture("sign.gltf"));
    let node = rig.find("q0");

    for tenth in 1..10 {
        assert_near!(rig.run(0.1).angles(node).yaw, 10.0 + 3.0 * tenth as f32, 0.02);
    }
}

#[test]
fn a_wide_turn_is_steady() {
    let mut rig = animated(floor_document(), json!({"node": 0, "path": "rotation"}), "LINEAR", &[yaw(0.0), yaw(170.0)]);
    let node = rig.find("floor");

    for tenth in 1..20 {
        assert_near!(rig.run(0.1).angles(node).yaw, 8.5 * tenth as f32, 0.02);
    }
}

#[test]
fn a_cubic_spline_follows_its_slopes_between_equal_values() {
    // A ball thrown up at 4 m/s, which lands 2 s later.
    let keys = [ZERO, ZERO, UP * 4.0, UP * -4.0, ZERO, ZERO].map(<[f32; 3]>::from);
    let mut rig = animated(floor_document(), json!({"node": 0, "path": "translation"}), "CUBICSPLINE", &keys);
    let node = rig.find("floor");

    for time in [0.5, 1.0, 1.5] {
        assert_near!(rig.run(0.5).position(node).y, 4.0 * time - 2.0 * time * time, 0.001);
    }
}

#[test]
fn a_step_holds_and_a_pointer_at_a_node_moves_it() {
    let pointer =
        json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}}});
    let mut rig = animated(floor_document(), pointer, "STEP", &[[0.0, 3.0, 0.0], [0.0, 9.0, 0.0]]);
    let node = rig.find("floor");

    assert_eq!(rig.run(1.9).position(node), UP * 3.0);
}

#[test]
fn morph_weights_move_a_mesh_and_its_overlay_alike() {
    let mut document = painted_floor(json!({"alphaMode": "BLEND"}));
    primitive(&mut document)["targets"] = json!([{"POSITION": 0}, {"POSITION": 1}]);
    let mut rig = animated(document, json!({"node": 0, "path": "weights"}), "LINEAR", &[[0.0], [1.0], [1.0], [0.0]]);

    rig.run(0.5);

    for name in ["floor", "floor (overlay)"] {
        let percents: Vec<f32> = mesh(&rig, name).blend_shapes().iter().map(|shape| shape.weight).collect();
        assert_near!(percents[..], [25.0, 75.0][..], 0.01);
    }
}
