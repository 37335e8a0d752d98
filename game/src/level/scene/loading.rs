use super::damage::damaged;
use crate::{
    engine::*,
    files::check_lengths,
    level::{limits::LARGEST, notes, scales},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{dyntype::DynTypeConstructorContainer, futures::FutureExt, visitor::Format},
    engine::SerializationContext,
    scene::{
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::SurfaceData,
            Mesh,
        },
        Scene, SceneLoader,
    },
};
use std::{borrow::Cow, panic::AssertUnwindSafe, path::Path, sync::Arc};

/// A scene in the engine's text format, whichever it is stored in.
pub(in crate::level) fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match Visitor::detect_format_from_slice(bytes) {
        Format::Ascii => Ok(String::from_utf8_lossy(bytes)),
        Format::Binary => {
            check_lengths(bytes).map_err(damaged)?;
            Ok(Visitor::load_from_memory(bytes).map_err(damaged)?.save_ascii_to_string().into())
        }
        Format::Unknown => {
            Err("at its first byte, this is not a Fyrox scene. Save it from the Fyrox editor.".to_owned())
        }
    }
}

/// For a file that has passed `Outline::checked`. `key` is the engine's name for it.
pub(in crate::level) async fn load(
    key: &Path,
    bytes: &[u8],
    resources: &ResourceManager,
    scripts: &Arc<SerializationContext>,
    types: &Arc<DynTypeConstructorContainer>,
) -> Result<Scene, String> {
    let read = || {
        let mut visitor = Visitor::load_from_memory(bytes)?;
        SceneLoader::load("Scene", scripts.clone(), types.clone(), resources.clone(), &mut visitor, Some(key.into()))
    };
    let loading = async {
        let loader = read().map_err(damaged)?;
        Ok::<Scene, String>(loader.finish().await)
    };
    let mut scene =
        AssertUnwindSafe(loading).catch_unwind().await.map_err(|_| damaged("its parts do not fit together"))??;
    for mesh in scene.graph.linear_iter().filter_map(|node| node.cast::<Mesh>()) {
        if !mesh.surfaces().iter().all(|surface| surface.data_ref().state().data().is_none_or(|data| is_whole(data))) {
            return Err(damaged(format!("the mesh \"{}\" has a triangle whose corner is nowhere", mesh.name())));
        }
    }
    scales::check(&scene.graph)?;
    notes::drop_saved(&mut scene.graph);
    Ok(scene)
}

fn is_whole(data: &SurfaceData) -> bool {
    let count = data.vertex_buffer.vertex_count();
    let mut positions = data.vertex_buffer.iter().map(|vertex| vertex.read_3_f32(VertexAttributeUsage::Position));
    data.geometry_buffer.iter().flat_map(|triangle| triangle.0).all(|corner| corner < count)
        && positions.all(|position| position.is_ok_and(|position| position.iter().all(|part| part.abs() <= LARGEST)))
}
