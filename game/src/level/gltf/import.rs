use super::{
    animations, budget::Budget, extensions, file::File, lights, materials, meshes, meshopt, names, nodes, schema,
    textures, Source,
};
use crate::level::{notes::Notes, scales};
use fyrox::scene::Scene;

/// The model, and what had to be left out of it.
pub(in crate::level) fn import(mut source: Source, name: &str) -> Result<(Scene, Notes), String> {
    let budget = Budget::for_geometry(source.size);
    let notes = Notes::default();
    extensions::check(&source.json, &notes)?;
    meshopt::unpack(&mut source.json, &mut source.buffers, &budget)?;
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
    scales::check(&scene.graph)?;
    Ok((scene, file.notes))
}
