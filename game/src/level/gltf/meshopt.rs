//! Buffer views that are compressed with meshopt.

use super::{
    budget::Budget,
    json::{items_mut, whole},
};
use draco_gltf::meshopt::{decode_buffer_view, MeshoptFilter, MeshoptMode};
use serde_json::{json, Value};

fn meshopt(owner: &Value) -> Option<&Value> {
    ["EXT_meshopt_compression", "KHR_meshopt_compression"].iter().find_map(|name| owner["extensions"].get(name))
}

/// Such a buffer is for readers that lack the extension, and need not exist.
pub(super) fn is_meshopt_fallback(buffer: &Value) -> bool {
    meshopt(buffer).is_some_and(|extension| extension["fallback"] == true)
}

/// Gives each compressed view a plain buffer of its own.
pub(super) fn unpack(json: &mut Value, buffers: &mut Vec<Vec<u8>>, budget: &Budget) -> Result<(), String> {
    for (index, view) in items_mut(json, "bufferViews").iter_mut().enumerate() {
        let Some(packing) = meshopt(view) else { continue };
        let bytes = unpack_view(packing, buffers, budget).map_err(|cause| format!("`bufferViews[{index}]` {cause}"))?;
        view["buffer"] = json!(buffers.len());
        view["byteOffset"] = json!(0);
        buffers.push(bytes);
    }
    Ok(())
}

fn unpack_view(packing: &Value, buffers: &[Vec<u8>], budget: &Budget) -> Result<Vec<u8>, String> {
    let damaged = |error: draco_gltf::GltfError| format!("holds damaged meshopt data ({error}). Export it again.");
    let number = |name: &str| whole(&packing[name]).unwrap_or(0);
    let packed = buffers.get(number("buffer")).and_then(|buffer| buffer.get(number("byteOffset")..));
    let packed = packed.and_then(|rest| rest.get(..number("byteLength")));
    let packed = packed.ok_or("reaches past the end of its buffer, which is cut short. Export or copy it again.")?;
    let mode = MeshoptMode::from_name(packing["mode"].as_str().unwrap_or_default()).map_err(damaged)?;
    let filter = MeshoptFilter::from_name(packing["filter"].as_str().unwrap_or("NONE")).map_err(damaged)?;
    let count = number("count");
    let stride = number("byteStride");
    budget.spend(count, stride)?;
    let mut bytes = vec![0; count * stride];
    decode_buffer_view(&mut bytes, packed, mode, filter, count, stride).map_err(damaged)?;
    Ok(bytes)
}
