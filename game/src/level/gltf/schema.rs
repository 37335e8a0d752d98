//! From JSON to the `gltf` crate's document. The crate refuses some valid files, and trusts some wrong indices.

use super::{
    json::{items, items_mut, label, whole},
    Source,
};
use crate::level::notes::Notes;
use gltf::json::{
    validation::{Error, Validate},
    Path, Root,
};
use serde_json::{json, Value};

const ATTRIBUTES: [&str; 7] = ["POSITION", "NORMAL", "TANGENT", "TEXCOORD_", "COLOR_", "JOINTS_", "WEIGHTS_"];
const ANIMATED_FIELDS: [&str; 4] = ["translation", "rotation", "scale", "weights"];
/// Parts of the paths of complaints that do not matter, or that are dealt with where the field is read.
const FORGIVEN: [&str; 7] =
    ["extensionsRequired", "cameras[", "images[", "textures[", "Texture.", "[\"POSITION\"]", ".byteStride"];

pub(super) fn read(source: &mut Source, notes: &Notes) -> Result<gltf::Document, String> {
    let json = &mut source.json;
    json["buffers"] = source.buffers.iter().map(|buffer| json!({"byteLength": buffer.len()})).collect();
    for scene in items_mut(json, "scenes").iter_mut().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    mend_primitives(json, notes)?;
    mend_channels(json, notes)?;
    let root: Root = serde_path_to_error::deserialize(&*json)
        .map_err(|error| format!("`{}` cannot be read: {}. Export it again.", error.path(), error.inner()))?;
    validate(&root)?;
    let document = gltf::Document::from_json_without_validation(root);
    for view in document.views() {
        if view.offset().saturating_add(view.length()) > view.buffer().length() {
            let index = view.index();
            return Err(format!(
                "`bufferViews[{index}]` reaches past the end of its buffer, which is cut short. Export or copy it again."
            ));
        }
    }
    Ok(document)
}

fn validate(root: &Root) -> Result<(), String> {
    let mut first = None;
    root.validate(root, Path::new, &mut |path, error| {
        let path = path().to_string();
        let is_all_zeros = error == Error::Missing && path.ends_with(".bufferView");
        let is_sampler = path.starts_with("samplers[");
        if !is_all_zeros && !is_sampler && !FORGIVEN.iter().any(|part| path.contains(part)) {
            first.get_or_insert((path, error));
        }
    });
    match first {
        None => Ok(()),
        Some((path, Error::IndexOutOfBounds)) => Err(format!("`{path}` names what is not there. Export it again.")),
        Some((path, _)) => Err(format!("`{path}` is missing, or has a value that glTF forbids. Export it again.")),
    }
}

fn mend_primitives(json: &mut Value, notes: &Notes) -> Result<(), String> {
    let accessors = items(&json["accessors"]).len();
    let materials = items(&json["materials"]).len();
    for (index, mesh) in items_mut(json, "meshes").iter_mut().enumerate() {
        for primitive in items_mut(mesh, "primitives").iter_mut().filter_map(Value::as_object_mut) {
            if primitive.get("material").is_some_and(|material| whole(material).is_none_or(|used| used >= materials)) {
                primitive.remove("material");
                notes.add(format!(
                    "`meshes[{index}]` names a material that is not there, so it is grey. Export it again."
                ));
            }
            let Some(attributes) = primitive.get_mut("attributes").and_then(Value::as_object_mut) else { continue };
            attributes.retain(|name, _| ATTRIBUTES.iter().any(|known| name.starts_with(known)));
            if attributes.get("POSITION").and_then(whole).is_some_and(|positions| positions >= accessors) {
                return Err(format!("`meshes[{index}]` names positions that are not there. Export it again."));
            }
        }
    }
    Ok(())
}

/// Leaves only the channels that move a node.
fn mend_channels(json: &mut Value, notes: &Notes) -> Result<(), String> {
    let nodes = items(&json["nodes"]).len();
    for index in 0..items(&json["animations"]).len() {
        let animation = label(json, "animations", index);
        let Some(Value::Array(channels)) = json["animations"][index].get_mut("channels") else { continue };
        for mut channel in std::mem::take(channels) {
            let pointer = channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].as_str();
            match node_target(&channel["target"], pointer) {
                Some((node, _)) if node >= nodes => {
                    return Err(format!("{animation} moves `nodes[{node}]`, which is not there. Export it again."));
                }
                Some((node, field)) => {
                    channel["target"] = json!({"node": node, "path": field});
                    channels.push(channel);
                }
                None => notes.add(format!(
                    "{animation} changes {}, which is left out. Animate only nodes and morph weights.",
                    pointer.unwrap_or("what is no node's pose")
                )),
            }
        }
    }
    Ok(())
}

fn node_target(target: &Value, pointer: Option<&str>) -> Option<(usize, &'static str)> {
    let (node, field) = match pointer {
        Some(pointer) => {
            let (node, field) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
            (node.parse().ok()?, field)
        }
        None => (whole(&target["node"])?, target["path"].as_str()?),
    };
    Some((node, ANIMATED_FIELDS.into_iter().find(|known| *known == field)?))
}
