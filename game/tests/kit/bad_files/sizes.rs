//! A few bytes that declare gigabytes.

use super::capped;
use crate::gltf::{data_uri, fixture, floor_document, picture, try_document, try_open};
use serde_json::{json, Value};

fn zeros(kind: &str, count: u64) -> Value {
    json!({"componentType": 5126, "type": kind, "count": count})
}

#[test]
fn a_small_file_that_declares_a_huge_size_is_refused_before_it_is_made() {
    capped::run(150, 20, || {
        let error = try_open(&fixture("implied_count.glb")).err().unwrap();
        assert!(error.contains("`accessors[0]` is too large"), "{error}");

        let changes: [fn(&mut Value); 7] = [
            |file| file["accessors"][0] = zeros("VEC3", u64::MAX),
            |file| {
                file["accessors"][1] = zeros("VEC3", 2_000_000_000);
                file["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}});
            },
            |file| {
                file["accessors"] = json!([zeros("VEC3", 90_000), zeros("VEC3", 90_000)]);
                file["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}});
            },
            |file| {
                file["accessors"][0] = zeros("VEC3", 90_000);
                file["nodes"] = vec![json!({"mesh": 0}); 1000].into();
            },
            |file| {
                file["accessors"][0] = zeros("VEC3", 90_000);
                file["meshes"][0]["primitives"][0]["targets"] = vec![json!({}); 128].into();
            },
            |file| {
                let packing = json!({"buffer": 0, "byteLength": 144, "byteStride": 12, "count": 300_000_000, "mode": "ATTRIBUTES"});
                file["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": packing});
            },
            |file| {
                file["accessors"] = json!([file["accessors"][0], zeros("VEC3", 2_000_000), zeros("SCALAR", 2_000_000)]);
                let channel = json!({"sampler": 0, "target": {"node": 0, "path": "scale"}});
                file["animations"] = json!([{"samplers": [{"input": 2, "output": 1}], "channels": [channel]}]);
            },
        ];
        for (case, change) in changes.into_iter().enumerate() {
            let mut document = floor_document();
            change(&mut document);
            let error = try_document(&document).err().unwrap_or_else(|| panic!("case {case} was opened"));
            assert!(error.contains("is too large"), "case {case}: {error}");
        }
    });
}

#[test]
fn so_is_draco_data_that_declares_too_many_faces() {
    capped::run(150, 20, || {
        // Version 2.2 of a mesh in sequence, with 2^28 faces and 3 points.
        let stream = b"DRACO\x02\x02\x01\x00\x00\x00\x80\x80\x80\x80\x01\x03\x00\x00\x00\x00\x00";
        let mut document = floor_document();
        document["buffers"][0]["uri"] = data_uri(stream).into();
        document["bufferViews"][0]["byteLength"] = stream.len().into();
        let packing = json!({"bufferView": 0, "attributes": {"POSITION": 0}});
        document["meshes"][0]["primitives"][0]["extensions"] = json!({"KHR_draco_mesh_compression": packing});

        let error = try_document(&document).err().unwrap();

        assert!(error.contains("its Draco data is"), "{error}");
    });
}

#[test]
fn an_image_that_declares_a_huge_size_is_left_out_before_it_is_made() {
    capped::run(150, 20, || {
        let mut jpeg = picture(8, 8, image::ImageFormat::Jpeg);
        let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        jpeg[frame + 5..frame + 9].copy_from_slice([16_000_u16.to_be_bytes(); 2].as_flattened());
        let mut document = floor_document();
        document["images"] = json!([{"uri": data_uri(&jpeg)}]);
        document["textures"] = json!([{"source": 0}]);
        document["materials"] = json!([{"normalTexture": {"index": 0}}]);
        document["meshes"][0]["primitives"][0]["material"] = json!(0);

        let faults = try_document(&document).unwrap().faults();

        assert!(faults[0].contains("`images[0]` is left out: it is too large"), "{faults:?}");
    });
}
