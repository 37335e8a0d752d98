//! Files on which the engine would panic or hang.

use super::capped;
use crate::{
    gltf::{fixture, try_open},
    own_project::OwnProject,
    support::*,
};
use fyrox::{
    core::futures::executor::block_on, graph::constructor::VariantResult, resource::model::Model,
    scene::node::constructor::new_node_constructor_container,
};
use std::fs;

/// The same text, with the value of the first `field` after `landmark` replaced.
fn with_value(scene: &str, landmark: &str, field: &str, value: &str) -> String {
    let from = scene.find(landmark).unwrap();
    let start = from + scene[from..].find(field).unwrap() + field.len();
    let end = start + scene[start..].find('>').unwrap();
    [&scene[..start], value, &scene[end..]].concat()
}

#[test]
fn a_damaged_scene_is_refused_alike_as_a_level_and_as_a_prefab() {
    capped::run(300, 60, || {
        let car = fs::read_to_string("../data/pawns/car.rgs").unwrap();
        let folder = tempfile::tempdir().unwrap();
        for (case, (landmark, field, value, cause)) in [
            ("Root[", "Index<u32:", "9999", "it has no root node"),
            ("Root[", "Index<u32:", "1", "names the wrong parent"),
            ("Children[", "Item0[Index<u32:", "0", "is listed twice"),
            ("Children[", "Item0[Index<u32:", "777", "is not there"),
            ("Records[", "Length<u32:", "4000000000", "has gaps"),
            ("VertexBuffer[", "VertexCount<u32:", "9000000", "do not match their data"),
            ("LocalPosition[", "vec3f32:", "0; NaN; 0", "`LocalPosition` of the node \"car\" is 0; NaN; 0"),
            ("LocalScale[", "vec3f32:", "inf; 1; 1", "`LocalScale` of the node \"car\""),
            ("LocalScale[", "vec3f32:", "1000000; 1; 1", "\"car\" is scaled by 1000000, 1, 1"),
            ("PhysicsWorld[", "NumSolverIterations<u64:", "4000000000", "`NumSolverIterations` of the scene"),
            ("LocalRotation[", "quat:", "0; 0; 0; 0", "`LocalRotation` of the node \"car\""),
            ("LinVel[", "vec3f32:", "1e30; 0; 0", "`LinVel` of the node \"car\""),
            ("HalfExtents<", "vec3f32:", "NaN; 1; 1", "`HalfExtents` of the node"),
            ("PhysicsWorld[", "Gravity[Value<vec3f32:", "0; NaN; 0", "`Gravity` of the scene"),
        ]
        .into_iter()
        .enumerate()
        {
            let path = folder.path().join(format!("car{case}.rgs"));
            fs::write(&path, with_value(&car, landmark, field, value)).unwrap();

            let as_level = try_open(&path).err().unwrap_or_else(|| panic!("{cause}: it was opened"));
            let as_prefab = block_on(Rig::at(60.0).engine().resource_manager.request::<Model>(&path)).err().unwrap();

            assert!(as_level.contains(cause), "{cause}: {as_level}");
            assert_eq!(as_level, format!("{}: {as_prefab}", path.display()));
        }
    });
}

#[test]
fn a_nan_in_a_scripts_field_is_still_mended() {
    let file = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();
    let drone = fs::read_to_string("../data/pawns/drone.rgs").unwrap();
    fs::write(&file, with_value(&drone, "TiltRate[", "f32:", "NaN")).unwrap();

    let faults = try_open(file.path()).unwrap().faults();

    assert!(faults[0].contains("`tilt_rate` is NaN, so its default is used"), "{faults:?}");
}

#[test]
fn every_kind_of_node_that_the_editor_makes_opens_from_text_and_from_binary() {
    let mut rig = Rig::at(60.0);
    let constructors = new_node_constructor_container();
    for variant in constructors.map().values().flat_map(|constructor| &constructor.variants) {
        if let VariantResult::Owned(node) = (variant.constructor)(rig.graph_mut()) {
            rig.graph_mut().add_node(node);
        }
    }
    let gone = add_pivot(&mut rig, "gone", [0.0; 3]);
    add_pivot(&mut rig, "a \"name\" <with> [every]{mark};\n", [0.0; 3]);
    rig.remove(gone);
    let mut visitor = Visitor::new();
    rig.scene_mut().save("Scene", &mut visitor).unwrap();
    let file = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();

    for bytes in [visitor.save_ascii_to_string().into_bytes(), visitor.save_binary_to_vec().unwrap()] {
        fs::write(&file, bytes).unwrap();
        let opened = try_open(file.path()).unwrap();
        assert_eq!(opened.graph().node_count(), rig.graph().node_count());
    }
}

#[test]
fn prefabs_that_hold_each_other_are_reported() {
    capped::run(300, 60, || {
        let project = OwnProject::with_stock_files();
        project.write("data/hen.rgs.meta", "(resource_id: \"1f3e5d70-9b2a-4c84-a6e0-2d4f6b8a0c13\")");
        project.write("data/egg.rgs.meta", "(resource_id: \"8a6c4e20-3d1f-4b97-85c3-7e9a1b3d5f02\")");
        for (inner, outer) in
            [("crate", "data/egg.rgs"), ("data/egg.rgs", "data/hen.rgs"), ("data/hen.rgs", "data/egg.rgs")]
        {
            let mut rig = Rig::with(project.kit(), 60.0);
            rig.spawn(inner, [0.0; 3]);
            project.save(&mut rig, outer);
        }

        let faults = Rig::with(project.kit().with_level("data/hen.rgs"), 60.0).faults();

        assert!(faults.iter().any(|fault| fault.contains("uses a prefab that in turn uses it")), "{faults:#?}");
    });
}

#[test]
fn an_animation_of_a_missing_node_is_refused_without_a_panic() {
    capped::run(300, 60, || {
        let error = try_open(&fixture("anim_missing_node.glb")).err().unwrap();

        assert!(error.contains("`animations[0]` moves `nodes[9]`, which is not there"), "{error}");
    });
}
