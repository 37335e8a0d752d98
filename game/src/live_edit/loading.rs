//! Reading an asset again, beside the old one, which is replaced only if the new one is whole.
//!
//! The engine's own reload says nothing when it fails, and hangs for good when a loader panics. When it succeeds
//! it resets every scene to its prefabs, without telling physics.

use super::files::has_ending;
use crate::{engine::*, files::FileError};
use fyrox::{
    asset::{
        event::ResourceEvent,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::{LoadError, ResourceState},
        untyped::UntypedResource,
    },
    core::{futures::executor::block_on, log::Log, parking_lot::Mutex},
    resource::model::Model,
    scene::{
        node::NodeTrait,
        skybox::SkyBox,
        sound::{Sound, SoundBuffer},
        Scene, SceneContainer,
    },
};
use std::{
    future::ready,
    panic::{catch_unwind, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
};

const PARCEL_ENDING: &str = "pawnkit-parcel";

/// Only the engine can unwrap what a loader returns, so this hands it over as if it were a file's content.
struct Parcel(Mutex<Option<LoaderPayload>>);

impl ResourceLoader for Parcel {
    fn extensions(&self) -> &[&str] {
        &[PARCEL_ENDING]
    }

    fn data_type_uuid(&self) -> Uuid {
        Uuid::nil()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(ready(self.0.lock().take().ok_or_else(|| LoadError::new("it has been taken already"))))
    }
}

pub(super) fn is_model(file: &Path, resources: &ResourceManager) -> bool {
    resources.state().loaders.lock().is_extension_matches_type::<Model>(file)
}

/// The file as it is now, as an asset that nothing uses yet.
pub(super) fn load(file: &Path, resources: &ResourceManager) -> Result<UntypedResource, FileError> {
    resources.add_loader(Parcel(Mutex::new(Some(run_loader(file, resources)?))));
    let registry = resources.state().resource_registry.clone();
    let id = Uuid::new_v4();
    registry.lock().modify().register(id, file.with_extension(PARCEL_ENDING));
    let fresh = resources.state().request_uuid(id);
    let loaded = block_on(fresh);
    registry.lock().modify().unregister(id);
    loaded.map_err(|error| unusable(file, &error.to_string()))
}

/// Moves the content of `fresh` into `asset`, and so into all that uses it.
pub(super) fn replace(asset: &UntypedResource, fresh: &UntypedResource) {
    let content = std::mem::replace(&mut fresh.lock().state, ResourceState::Unloaded);
    asset.commit(content);
}

/// For all but prefabs and models: textures, materials, shaders, sounds.
pub(super) fn reload_plain(
    file: &Path,
    asset: &UntypedResource,
    resources: &ResourceManager,
    scenes: &mut SceneContainer,
) -> Result<(), FileError> {
    let fresh = load(file, resources)?;
    if fresh.try_cast::<SoundBuffer>().is_some_and(|sound| sound.data_ref().duration().is_zero()) {
        return Err(unusable(file, "it is too short for the engine to play"));
    }
    scenes.iter_mut().for_each(|scene| rewind_sounds(&mut scene.graph, asset));
    replace(asset, &fresh);
    scenes.iter_mut().for_each(|scene| redraw_sky(scene, asset));
    resources.state().event_broadcaster.broadcast(ResourceEvent::Reloaded(asset.clone()));
    Ok(())
}

/// A glTF would load without a picture that is not whole, and lose the one that it had.
pub(super) fn try_side_file(file: &Path, resources: &ResourceManager) -> Result<(), FileError> {
    let is_picture = resources.is_supported_resource(file) && resources.resource_io().exists_sync(file);
    if is_picture {
        run_loader(file, resources)?;
    }
    Ok(())
}

fn run_loader(file: &Path, resources: &ResourceManager) -> Result<LoaderPayload, FileError> {
    let io = resources.resource_io();
    let bytes = block_on(io.load_file(file))
        .map_err(|_| FileError::new(file, "it is gone, or cannot be read. Put it back."))?;
    if is_cut_short(file, &bytes) {
        return Err(unusable(file, "it is empty or cut short"));
    }
    let loaders = resources.state().loaders.clone();
    let loading = loaders.lock().loader_for(file).map(|loader| loader.load(file.to_owned(), io));
    let loading = loading.ok_or_else(|| unusable(file, "the engine does not read this kind of file"))?;
    match catch_unwind(AssertUnwindSafe(|| block_on(loading))) {
        Ok(loaded) => loaded.map_err(|error| unusable(file, &error.to_string())),
        Err(_) => Err(unusable(file, "it is damaged")),
    }
}

fn unusable(file: &Path, cause: &str) -> FileError {
    let cause = cause.trim_start_matches(&format!("{}: ", file.display())).trim_end_matches('.');
    FileError::new(file, format!("it cannot be loaded ({cause}). Save or export it again."))
}

/// The engine would play the first part of a sound as if that were all.
fn is_cut_short(file: &Path, bytes: &[u8]) -> bool {
    match bytes {
        [] => true,
        // A program that writes to a pipe leaves the length at its highest.
        [b'R', b'I', b'F', b'F', a, b, c, d, rest @ ..] if has_ending(file, "wav") => {
            (rest.len() + 2..i32::MAX as usize).contains(&(u32::from_le_bytes([*a, *b, *c, *d]) as usize))
        }
        [b'O', b'g', b'g', b'S', ..] => !has_last_ogg_page(bytes),
        _ => false,
    }
}

fn has_last_ogg_page(bytes: &[u8]) -> bool {
    const HEADER: usize = 27;
    const IS_LAST: u8 = 4;
    let whole_page = |at: usize| {
        let header = bytes.get(at..at + HEADER)?;
        let segments = bytes.get(at + HEADER..)?.get(..usize::from(header[26]))?;
        let end = at + HEADER + segments.len() + segments.iter().map(|&length| usize::from(length)).sum::<usize>();
        (end <= bytes.len()).then_some((header[5], end))
    };
    std::iter::successors(whole_page(0), |&(_, end)| whole_page(end)).any(|(flags, _)| flags & IS_LAST != 0)
}

/// The mixer would read past the end of a shorter sound. A source that is taken from it is made anew in the next tick.
fn rewind_sounds(graph: &mut Graph, asset: &UntypedResource) {
    for node in (0..graph.capacity()).map(|index| graph.handle_from_index(index)).collect::<Vec<Handle<Node>>>() {
        let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else { continue };
        if sound.buffer().is_some_and(|buffer| buffer.as_ref() == asset) {
            let mut taken = std::mem::take(sound);
            taken.on_removed_from_graph(graph);
            taken.set_playback_time(0.0);
            // A new source has the default blend until it is set.
            taken.set_spatial_blend(taken.spatial_blend());
            graph[node] = Node::new(taken);
        }
    }
}

/// The sky is drawn from a copy of its six pictures.
fn redraw_sky(scene: &mut Scene, asset: &UntypedResource) {
    let shows_it = |sky: &SkyBox| sky.textures().iter().flatten().any(|side| side.as_ref() == asset);
    if scene.skybox_ref().is_some_and(shows_it) {
        if let Some(Err(error)) = scene.skybox_mut().map(|sky| sky.create_cubemap()) {
            Log::warn(format!(
                "The sky stays as it was until its six pictures are square and alike in size and format: {error:?}."
            ));
        }
    }
}
