//! Getting the site's files ready, so that nothing has to be waited for in play.

use super::page;
use crate::{files::disk, level::Project};
use fyrox::{
    asset::{manager::ResourceManager, registry::ResourceRegistry},
    core::{futures::future::join_all, log::Log, wasm_bindgen_futures::spawn_local},
};
use std::{io::Read, path::PathBuf, sync::Arc};

/// Makes them files of the browser's disk. Only the first call does anything.
pub(crate) fn unpack() {
    let Some(archive) = page().map(|page| page.take_files()).filter(|archive| !archive.is_empty()) else { return };
    let unpacked = tar::Archive::new(lzma_rust2::LzipReader::new(&archive[..])).entries().and_then(|mut entries| {
        entries.try_for_each(|entry| {
            let mut entry = entry?;
            let mut bytes: Vec<u8> = Vec::new();
            entry.read_to_end(&mut bytes)?;
            entry.path().map(|path| disk::mount(&path, bytes))
        })
    });
    Log::verify_message(unpacked, "The site's data is damaged. Build the site again");
}

/// Has the engine read from the project, and load all its assets. As they are in memory, that is done before the
/// browser's next event, and so before the first tick.
pub(crate) fn open_site(project: Project, resources: &ResourceManager) {
    unpack();
    let io = Arc::new(project);
    let resources = resources.clone();
    resources.state().set_resource_io(io.clone());
    spawn_local(async move {
        let loaders = resources.state().loaders.clone();
        let found = ResourceRegistry::scan(io, loaders, ResourceRegistry::DEFAULT_PATH, Default::default()).await;
        let paths: Vec<PathBuf> = found.values().cloned().collect();
        let registry = resources.state().resource_registry.clone();
        registry.lock().modify().set_container(found);
        registry.lock().status_flag().mark_as_loaded();
        // The engine unloads an asset that nothing holds.
        std::mem::forget(join_all(paths.iter().map(|path| resources.request_untyped(path))).await);
    });
}
