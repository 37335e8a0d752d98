//! Which of a file's extensions are applied, left out or refused.

use super::json::items;
use crate::level::notes::Notes;
use serde_json::Value;
use std::collections::BTreeSet;

/// Those that are applied, or whose parts are reported one by one where they cannot be.
const HANDLED: [&str; 18] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
    "MSFT_texture_dds",
];

pub(super) fn check(json: &Value, notes: &Notes) -> Result<(), String> {
    let required = items(&json["extensionsRequired"]).iter().filter_map(Value::as_str);
    // A material's extension changes only its shading, so the level is worth playing without it.
    let mut lacking = required.filter(|name| !HANDLED.contains(name) && !name.starts_with("KHR_materials_"));
    if let Some(name) = lacking.next() {
        return Err(format!(
            "`extensionsRequired` names {name}, which the kit lacks. Export it again with that option turned off."
        ));
    }
    let mut used = BTreeSet::new();
    collect_used(json, &mut used);
    for name in used.into_iter().filter(|name| !HANDLED.contains(name)) {
        notes.add(format!("the extension {name} is left out, as the kit lacks it. Export without it, or ignore this."));
    }
    Ok(())
}

/// `extensionsUsed` may name too many or too few.
fn collect_used<'a>(value: &'a Value, names: &mut BTreeSet<&'a str>) {
    names.extend(value["extensions"].as_object().into_iter().flat_map(|found| found.keys().map(String::as_str)));
    let fields = value.as_object().into_iter().flatten().filter(|(key, _)| *key != "extras");
    for inner in fields.map(|(_, field)| field).chain(items(value)) {
        collect_used(inner, names);
    }
}
