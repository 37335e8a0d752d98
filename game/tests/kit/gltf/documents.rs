//! Making small glTF files, and looking at what became of them.

use super::*;
use base64::Engine;
use std::path::PathBuf;

/// Two meshes that face up: a square 2 m across at height 0, and one 4 m across at height 1.
pub fn squares() -> Vec<u8> {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
    let square = |half: f32, y: f32| corners.map(|[x, z]: [f32; 2]| [x * half, y, z * half]);
    [square(1.0, 0.0), square(2.0, 1.0)]
        .as_flattened()
        .as_flattened()
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

pub fn document(nodes: Value) -> Value {
    let accessor =
        |offset: u32| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 6, "type": "VEC3"});
    let mesh = |index: u32| json!({"primitives": [{"attributes": {"POSITION": index}}]});
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 144, "uri": data_uri(&squares())}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "accessors": [accessor(0), accessor(72)],
        "meshes": [mesh(0), mesh(1)],
        "nodes": nodes,
    })
}

pub fn floor_document() -> Value {
    document(json!([{"name": "floor", "mesh": 0, "scale": [20, 1, 20]}]))
}

pub fn try_open(path: &Path) -> Result<Rig, String> {
    Rig::try_with(Pawnkit::new().with_level(path), 60.0).map_err(|error| error.to_string())
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/levels").join(name)
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

pub fn push(document: &mut Value, list: &str, item: Value) -> usize {
    let mut items = document[list].as_array().cloned().unwrap_or_default();
    items.push(item);
    document[list] = items.into();
    document[list].as_array().unwrap().len() - 1
}

/// Adds a buffer, and returns the index of a view of it.
pub fn add_bytes(document: &mut Value, bytes: &[u8]) -> usize {
    let buffer = push(document, "buffers", json!({"byteLength": bytes.len(), "uri": data_uri(bytes)}));
    push(document, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
}

/// Returns the index of their accessor.
pub fn add_floats<const WIDTH: usize>(document: &mut Value, rows: &[[f32; WIDTH]]) -> usize {
    let bytes: Vec<u8> = rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let kind = match WIDTH {
        1 => "SCALAR".to_owned(),
        16 => "MAT4".to_owned(),
        _ => format!("VEC{WIDTH}"),
    };
    let view = add_bytes(document, &bytes);
    push(document, "accessors", json!({"bufferView": view, "componentType": 5126, "count": rows.len(), "type": kind}))
}

pub fn picture(width: u32, height: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(width, height, [200, 100, 50].into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

pub fn painted_floor(material: Value) -> Value {
    let mut document = floor_document();
    document["materials"] = json!([material]);
    primitive(&mut document)["material"] = json!(0);
    document
}

/// One attribute of each vertex of a mesh's first surface.
pub fn attribute<const WIDTH: usize>(mesh: &Mesh, usage: VertexAttributeUsage) -> Vec<[f32; WIDTH]> {
    let data = mesh.surfaces()[0].data_ref().data_ref();
    let view = data.vertex_buffer.attribute_view::<[f32; WIDTH]>(usage).unwrap();
    (0..data.vertex_buffer.vertex_count() as usize).map(|vertex| *view.get(vertex).unwrap()).collect()
}

pub fn try_document(document: &Value) -> Result<Rig, String> {
    let file = tempfile::Builder::new().suffix(".gltf").tempfile().unwrap();
    fs::write(&file, document.to_string()).unwrap();
    try_open(file.path())
}

#[track_caller]
pub fn open(document: &Value) -> Rig {
    let mut rig = try_document(document).unwrap();
    assert_eq!(rig.faults(), [""; 0]);
    rig
}

pub fn mesh<'a>(rig: &'a Rig, name: &str) -> &'a Mesh {
    rig.graph().linear_iter().filter(|node| node.name() == name).find_map(|node| node.cast()).unwrap()
}

/// The normal of each triangle's front, as it is drawn.
pub fn fronts(rig: &Rig, name: &str) -> Vec<Vec3> {
    let mesh = mesh(rig, name);
    let data = mesh.surfaces()[0].data_ref().data_ref();
    let corner = |index: u32| {
        let local = data.vertex_buffer.get(index as usize).unwrap().read_3_f32(VertexAttributeUsage::Position).unwrap();
        mesh.global_transform().transform_point(&local.into())
    };
    let corners = data.geometry_buffer.iter().map(|triangle| triangle.0.map(corner));
    corners.map(|[a, b, c]| (b - a).cross(&(c - a)).normalize()).collect()
}

pub fn ground_at(rig: &Rig, x: f32, z: f32) -> Option<f32> {
    let hit = rig.solids().ray(Vec3::new(x, 50.0, z), UP * -100.0, Filter::default());
    hit.map(|hit| (hit.contact.point.y * 100.0).round() / 100.0)
}
