//! What the renderer is given for colours, alpha, light and textures.

use super::*;
use crate::own_project::OwnProject;
use fyrox::{
    core::color::Color,
    material::{Material, MaterialProperty, MaterialResource},
    scene::mesh::RenderPath,
};
use image::ImageFormat;

fn material(rig: &Rig, node: &str) -> Material {
    mesh(rig, node).surfaces()[0].material().data_ref().clone()
}

fn property(rig: &Rig, node: &str, name: &str) -> MaterialProperty {
    material(rig, node).property_group_ref("properties").unwrap().property_ref(name).unwrap().clone()
}

fn texture_size(rig: &Rig, node: &str, name: &str) -> Option<[u32; 2]> {
    material(rig, node).texture(name)?.data_ref().kind().rectangle_size().map(Into::into)
}

fn overlays(rig: &Rig) -> Vec<&str> {
    let meshes = rig.graph().linear_iter().filter_map(|node| node.cast::<Mesh>());
    meshes.filter(|mesh| mesh.render_path() == RenderPath::Forward).map(|mesh| mesh.name()).collect()
}

#[test]
fn the_swatches_have_their_linear_colour_and_each_kind_of_alpha() {
    let mut rig = try_open(&fixture("swatch.gltf")).unwrap();

    assert_eq!(rig.faults(), [""; 0]);
    assert_eq!(property(&rig, "q0", "diffuseColor").as_color(), Some(Color::opaque(128, 128, 128)));
    let cutoffs = ["q4", "q7"].map(|node| property(&rig, node, "alphaCutoff").as_float().unwrap());
    assert_eq!(cutoffs, [0.0, 0.1]);
    assert_eq!(overlays(&rig), ["q5 (overlay)", "q6 (overlay)"]);
    assert_eq!(property(&rig, "q5 (overlay)", "diffuseColor").as_color(), Some(Color::from_rgba(0, 0, 255, 102)));
    assert_eq!(property(&rig, "q5 (overlay)", "isBlended").as_bool(), Some(true));
    assert_eq!(rig.graph().linear_iter().filter(|node| node.is_collider()).count(), 13);
}

#[test]
fn the_shader_has_every_pass_and_every_property_that_a_material_sets() {
    let mut document = painted_floor(json!({"alphaMode": "BLEND", "normalTexture": {"index": 0}}));
    document["images"] = json!([{"uri": data_uri(&picture(2, 2, ImageFormat::Png))}]);
    document["textures"] = json!([{"source": 0}]);

    let material = material(&open(&document), "floor (overlay)");

    let shader = material.shader().data_ref();
    let passes: Vec<&str> = shader.definition.passes.iter().map(|pass| pass.name.as_str()).collect();
    assert_eq!(passes, ["GBuffer", "Forward", "DirectionalShadow", "SpotShadow", "PointShadow"]);
    let declared = format!("{:?}", shader.definition.resources);
    let properties = material.property_group_ref("properties").unwrap().properties();
    for name in properties.keys().chain(material.bindings().keys()) {
        assert!(declared.contains(&format!("\"{name}\"")), "{name}");
    }
}

#[test]
fn what_glows_is_unlit_or_transmits_light_is_drawn_again_forward() {
    let strong = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 4}});
    let glowing = open(&painted_floor(json!({"emissiveFactor": [1, 0.25, 0], "extensions": strong})));
    assert_eq!(property(&glowing, "floor (overlay)", "emissionStrength").as_vector3(), Some(Vec3::new(4.0, 1.0, 0.0)));

    for extensions in
        [json!({"KHR_materials_unlit": {}}), json!({"KHR_materials_transmission": {"transmissionFactor": 1}})]
    {
        assert_eq!(overlays(&open(&painted_floor(json!({"extensions": extensions})))), ["floor (overlay)"]);
    }
    assert_eq!(overlays(&open(&painted_floor(json!({})))), [""; 0]);
}

#[test]
fn vertex_colours_of_normalized_bytes_tint_a_white_surface() {
    let mut document = floor_document();
    let view = add_bytes(&mut document, &[255, 51, 0, 102].repeat(6));
    let colours = json!({"bufferView": view, "componentType": 5121, "normalized": true, "count": 6, "type": "VEC4"});
    primitive(&mut document)["attributes"]["COLOR_0"] = push(&mut document, "accessors", colours).into();

    let rig = open(&document);

    assert_eq!(attribute(mesh(&rig, "floor"), VertexAttributeUsage::Color), [[1.0, 0.2, 0.0, 0.4]; 6]);
    assert_eq!(property(&rig, "floor", "hasVertexColors").as_bool(), Some(true));
    assert_eq!(property(&rig, "floor", "diffuseColor").as_color(), Some(Color::WHITE));
}

#[test]
fn webp_and_jpeg_textures_are_read_each_with_its_own_coordinates() {
    let moved =
        json!({"KHR_texture_transform": {"offset": [10, 20], "scale": [2, 4], "rotation": 90_f32.to_radians()}});
    let mut document = painted_floor(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": moved}},
        "occlusionTexture": {"index": 1, "texCoord": 1},
    }));
    document["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let images = [picture(8, 4, ImageFormat::WebP), picture(16, 2, ImageFormat::Jpeg)];
    document["images"] = images.map(|bytes| json!({"uri": data_uri(&bytes)})).into();
    document["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}, {"source": 1}]);
    primitive(&mut document)["attributes"]["TEXCOORD_0"] = add_floats(&mut document, &[[1.0, 1.0]; 6]).into();
    primitive(&mut document)["attributes"]["TEXCOORD_1"] = add_floats(&mut document, &[[0.25, 0.75]; 6]).into();

    let rig = open(&document);

    assert_eq!(
        ["diffuseTexture", "aoTexture"].map(|name| texture_size(&rig, "floor", name)),
        [Some([8, 4]), Some([16, 2])]
    );
    let first = attribute(mesh(&rig, "floor"), VertexAttributeUsage::TexCoord0)[0];
    assert_near!(Vec2::from(first), Vec2::new(14.0, 18.0), 1e-5);
    assert_eq!(attribute(mesh(&rig, "floor"), VertexAttributeUsage::TexCoord2)[0], [0.25, 0.75]);
    assert_eq!(property(&rig, "floor", "aoUsesSecondUv").as_bool(), Some(true));
}

#[test]
fn a_normal_maps_green_points_up_the_image() {
    let mut document = painted_floor(json!({"normalTexture": {"index": 0}}));
    document["images"] = json!([{"uri": data_uri(&picture(2, 2, ImageFormat::Png))}]);
    document["textures"] = json!([{"source": 0}]);
    let uvs = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    primitive(&mut document)["attributes"]["TEXCOORD_0"] = add_floats(&mut document, &uvs).into();

    let tangents = attribute(mesh(&open(&document), "floor"), VertexAttributeUsage::Tangent);

    // U grows along +X and V along +Z, so the image's up is -Z, which is the normal crossed with +X.
    assert_eq!(tangents, [[1.0, 0.0, 0.0, 1.0]; 6]);
}

#[test]
fn a_material_that_was_changed_in_a_level_is_saved_with_its_shader() {
    let project = OwnProject::with_stock_files();
    project.write("data/own.gltf", &painted_floor(json!({"alphaMode": "BLEND"})).to_string());
    project.write("data/own.gltf.meta", "(resource_id: \"3c5e7a90-1b2d-4f68-a4c3-8e9d0f1a2b47\")");
    let mut rig = Rig::with(project.kit(), 60.0);
    rig.spawn("data/own.gltf", [0.0; 3]);
    let mut changed = material(&rig, "floor");
    changed.set_property("diffuseColor", Color::RED);
    let floor = rig.find("floor");
    let floor = rig.graph_mut()[floor].cast_mut::<Mesh>().unwrap();
    let mut surfaces = floor.surfaces().to_vec();
    surfaces[0].set_material(MaterialResource::new_embedded(changed));
    floor.set_surfaces(surfaces);
    project.save(&mut rig, "data/own.rgs");

    let mut rig = Rig::with(project.kit().with_level("data/own.rgs"), 60.0);

    assert_eq!(rig.faults(), [""; 0]);
    assert_eq!(property(&rig, "floor", "diffuseColor").as_color(), Some(Color::RED));
    assert_eq!(material(&rig, "floor").shader(), material(&rig, "floor (overlay)").shader());
    assert_eq!(fronts(&rig, "floor"), [UP; 2]);
}
