//! Images and materials. The engine drops an image that is a file of its own, and a primitive with no material.

use super::container::{fetch, whole, Document};
use fyrox::asset::io::ResourceIo;
use serde_json::{json, Value};
use std::path::Path;

const TEXTURE_SLOTS: [(&str, &str); 5] = [
    ("/pbrMetallicRoughness", "baseColorTexture"),
    ("/pbrMetallicRoughness", "metallicRoughnessTexture"),
    ("", "normalTexture"),
    ("", "occlusionTexture"),
    ("", "emissiveTexture"),
];

/// Brings the images into the document. One that cannot be had is left out, with its textures, and reported.
pub(super) fn gather_images(document: &mut Document, path: &Path, io: &dyn ResourceIo) -> Vec<String> {
    let mut faults = Vec::new();
    let mut new_images = Vec::new();
    for (index, image) in document.take("images").into_iter().enumerate() {
        let view = match image["uri"].as_str() {
            Some(uri) => fetch(uri, path, io).map(|bytes| json!(document.add_view(&bytes))),
            None => Ok(image["bufferView"].clone()),
        };
        let readable = view.and_then(|view| match document.view(&view) {
            Some(
                [0x89, b'P', b'N', b'G', ..]
                | [0xFF, 0xD8, ..]
                | [b'B', b'M', ..]
                | [b'G', b'I', b'F', ..]
                | [b'D', b'D', b'S', ..],
            ) => Ok(view),
            _ => Err("is in a format that the engine lacks. Save it as PNG or JPEG.".to_owned()),
        });
        new_images.push(match readable {
            Ok(view) => Some(document.push("images", json!({"bufferView": view, "mimeType": "image/png"}))),
            Err(cause) => {
                faults.push(format!("`images[{index}]` {cause}"));
                None
            }
        });
    }
    let mut new_textures = Vec::new();
    for mut texture in document.take("textures") {
        let image = whole(&texture["source"]).and_then(|source| *new_images.get(source)?);
        texture["source"] = json!(image);
        new_textures.push(image.map(|_| document.push("textures", texture)));
    }
    for mut material in document.take("materials") {
        from_specular(&mut material);
        for (group, slot) in TEXTURE_SLOTS {
            let Some(group) = material.pointer_mut(group).and_then(Value::as_object_mut) else { continue };
            match group.get(slot).and_then(|used| *new_textures.get(whole(&used["index"])?)?) {
                Some(index) => group[slot]["index"] = json!(index),
                None => drop(group.remove(slot)),
            }
        }
        document.push("materials", material);
    }
    faults
}

/// Adds the plain material that primitives without one are given. It is the last.
pub(super) fn add_plain(document: &mut Document) {
    let plain = json!({"baseColorFactor": [0.7, 0.7, 0.7, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.9});
    document.push("materials", json!({"pbrMetallicRoughness": plain}));
}

/// Older files give their colour only in the specular-glossiness extension.
fn from_specular(material: &mut Value) {
    let specular = material.pointer("/extensions/KHR_materials_pbrSpecularGlossiness").cloned();
    if let Some(specular) = specular.filter(|_| material.get("pbrMetallicRoughness").is_none()) {
        let color = specular.get("diffuseFactor").cloned().unwrap_or(json!([1.0, 1.0, 1.0, 1.0]));
        material["pbrMetallicRoughness"] =
            json!({"baseColorFactor": color, "baseColorTexture": specular["diffuseTexture"], "metallicFactor": 0.0});
    }
}
