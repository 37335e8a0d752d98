//! Makes a model of a glTF. The engine's importer has no vertex colours, transparency, lights or compression, and
//! what it makes cannot be changed afterwards. So the kit builds the nodes itself, under the same names.

mod accessors;
mod animations;
mod budget;
mod compression;
mod extensions;
mod geometry;
mod hierarchy;
mod keys;
mod lights;
mod materials;
mod meshes;
mod names;
mod nodes;
mod primitives;
mod schema;
mod source;
mod textures;
mod vertices;

pub(super) use source::Source;

use super::notes::Notes;
use budget::Budget;
use fyrox::scene::Scene;
use serde_json::Value;

/// A glTF whose indices all lead somewhere. An error in this module is its cause, followed by the cure.
struct File {
    document: gltf::Document,
    /// The same as JSON, for the extensions that the `gltf` crate is built without.
    json: Value,
    buffers: Vec<Vec<u8>>,
    budget: Budget,
    notes: Notes,
}

/// The model, and what had to be left out of it.
pub(super) fn import(mut source: Source, name: &str) -> Result<(Scene, Notes), String> {
    let budget = Budget::for_geometry(source.size);
    let notes = Notes::default();
    extensions::check(&source.json, &notes)?;
    compression::unpack_meshopt(&mut source, &budget)?;
    let document = schema::read(&mut source, &notes)?;
    let file = File { document, json: source.json, buffers: source.buffers, budget, notes };
    let textures = textures::Textures::new(&file, source.images, Budget::for_images(source.size));
    let meshes = meshes::Meshes::new(&file, materials::Materials::new(&file, textures));

    let mut scene = Scene::new();
    let handles = nodes::build(&file, meshes, name, &mut scene.graph)?;
    lights::add(&file, &handles, &mut scene.graph);
    animations::add(&file, &handles, &mut scene.graph)?;
    names::number_added_nodes(&mut scene.graph, &handles);
    scene.graph.update_hierarchical_data();
    super::scales::check(&scene.graph)?;
    Ok((scene, file.notes))
}

/// A JSON number as an index or a count.
fn whole(value: &Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

fn float(value: &Value, default: f32) -> f32 {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(default)
}

fn floats<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    std::array::from_fn(|index| float(&value[index], default[index]))
}

/// The items of a JSON list. What is no list has none.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn items_mut<'a>(object: &'a mut Value, list: &str) -> &'a mut [Value] {
    object.get_mut(list).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// An item as a message names it: by its place in the file, and by its name if it has one.
fn label(json: &Value, list: &str, index: usize) -> String {
    match json[list][index]["name"].as_str() {
        Some(name) => format!("`{list}[{index}]` (\"{name}\")"),
        None => format!("`{list}[{index}]`"),
    }
}
