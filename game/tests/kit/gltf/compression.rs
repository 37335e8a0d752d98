//! Draco, meshopt, quantized and instanced files. The fixtures' README says what is in them.

use super::*;

const PACKED: [&str; 4] = ["ramp_draco.glb", "ramp_meshopt.glb", "ramp_meshopt_khr.glb", "ramp_instanced.glb"];

#[test]
fn a_packed_level_is_solid_where_it_was_modelled() {
    for name in PACKED {
        let mut rig = try_open(&fixture(name)).unwrap();

        assert_eq!(rig.faults(), [""; 0], "{name}");
        let heights = [-3.0, 1.0, 7.0, 10.5, 15.5, 20.5].map(|x| ground_at(&rig, x, 0.3));
        assert_eq!(heights, [Some(-0.75), Some(0.25), None, Some(1.0), Some(2.0), Some(3.0)], "{name}");
    }
}

#[test]
fn it_keeps_its_normals_and_colours() {
    for name in PACKED {
        let mut rig = try_open(&fixture(name)).unwrap();
        let meshes = rig.start().graph().linear_iter().filter_map(|node| node.cast::<Mesh>());
        let ramp = meshes.min_by(|a, b| a.world_bounding_box().min.y.total_cmp(&b.world_bounding_box().min.y)).unwrap();
        let data = ramp.surfaces()[0].data_ref().data_ref();

        assert_eq!(data.geometry_buffer.len(), 32, "{name}");
        for vertex in data.vertex_buffer.iter() {
            let read = |usage: VertexAttributeUsage| vertex.read_3_f32(usage).unwrap();
            let x = ramp.global_transform().transform_point(&read(VertexAttributeUsage::Position).into()).x;
            // Both are packed into 8 bits.
            assert_near!(read(VertexAttributeUsage::Normal), Vec3::new(-0.25, 1.0, 0.0).normalize(), 1.0 / 127.0);
            assert_near!(read(VertexAttributeUsage::Color), Vec3::new((x + 4.0) / 8.0, 0.5, 0.25), 1.0 / 127.0);
        }
    }
}

#[test]
fn its_packed_rotation_keys_play() {
    for name in &PACKED[..3] {
        let mut rig = Rig::at(60.0);
        rig.spawn(fixture(name).to_str().unwrap(), [0.0; 3]);
        let vane = rig.find("vane");

        let early = rig.run(0.25).angles(vane).yaw;
        let late = rig.run(0.5).angles(vane).yaw;

        // The engine shows a key a tick after its time, and a tick is 1°.
        assert_in!(early, -25.1..-23.9);
        assert_near!(late - early, -30.0, 0.1);
    }
}

#[test]
fn optional_instances_are_placed_turned_and_mirrored_in_their_nodes_frame() {
    let mut document = document(json!([{"name": "tiles", "mesh": 1, "translation": [100, 0, 0], "scale": [2, 2, 2]}]));
    let quarter = 0.5_f32.sqrt();
    let still = [0.0, 0.0, 0.0, 1.0];
    let attributes = json!({
        "TRANSLATION": add_floats(&mut document, &[[10.0, 0.0, 0.0], [20.0, 1.0, 0.0], [30.0, 2.0, 0.0]]),
        "ROTATION": add_floats(&mut document, &[still, [0.0, quarter, 0.0, quarter], still]),
        "SCALE": add_floats(&mut document, &[[1.0; 3], [2.0, 1.0, 0.5], [-1.0, 3.0, 1.0]]),
    });
    document["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});

    let rig = open(&document);

    let places = [(100.0, 0.0), (120.0, 0.0), (141.9, 7.9), (142.1, 0.0), (160.0, 0.0)];
    assert_eq!(places.map(|(x, z)| ground_at(&rig, x, z)), [None, Some(2.0), Some(4.0), None, Some(10.0)]);
    let normals = attribute(mesh(&rig, "tiles"), VertexAttributeUsage::Normal);
    for up in fronts(&rig, "tiles").into_iter().chain(normals.into_iter().map(|normal| Vec3::from(normal).normalize()))
    {
        assert_near!(up, UP, 1e-4);
    }
}
