//! Keeping the engine's list of assets in step with the disk.
//!
//! Its own scan would give a new UUID to each asset that has no `.meta`, and so lose those that are in use.

use super::files::has_ending;
use fyrox::{
    asset::{manager::ResourceManager, metadata::ResourceMetadata, untyped::UntypedResource},
    core::{append_extension, futures::executor::block_on, log::Log, uuid::Uuid},
};
use std::path::{Path, PathBuf};

/// Takes in a file that was saved, added or removed. Returns the asset that is new or changed for it, if any.
pub(super) fn note(file: &Path, resources: &ResourceManager) -> Option<PathBuf> {
    if has_ending(file, "options") {
        return Some(file.with_extension("")).filter(|asset| !assets_at(asset, resources).is_empty());
    }
    let asset = if has_ending(file, ResourceMetadata::EXTENSION) { file.with_extension("") } else { file.to_owned() };
    if !resources.is_supported_resource(&asset) {
        return None;
    }
    let has_changed = match resources.resource_io().exists_sync(&asset) {
        true => register(&asset, resources),
        false => forget_unused(&asset, resources),
    };
    has_changed.then_some(asset)
}

/// What has been loaded from a file, or has failed to be. A file that was used before it had its `.meta` has two.
pub(super) fn assets_at(file: &Path, resources: &ResourceManager) -> Vec<UntypedResource> {
    let state = resources.state();
    let is_from_file = |asset: &&UntypedResource| state.resource_path(asset).is_some_and(|path| path == file);
    state.iter().filter(is_from_file).filter(|asset| !asset.is_unloaded()).cloned().collect()
}

fn register(asset: &Path, resources: &ResourceManager) -> bool {
    let registry = resources.state().resource_registry.clone();
    let known = registry.lock().path_to_uuid(asset);
    let id = match own_id(asset, resources) {
        Some(id) if resources.uuid_to_resource_path(id).is_some_and(|path| path == asset) => return false,
        Some(id) => id,
        None if known.is_none() && asset.starts_with("data") => Uuid::new_v4(),
        None => return false,
    };
    forget_unused(asset, resources);
    registry.lock().modify().register(id, asset.to_owned());
    true
}

/// The UUID in its `.meta`, unless that was copied from a file that is still there.
fn own_id(asset: &Path, resources: &ResourceManager) -> Option<Uuid> {
    let io = resources.resource_io();
    let meta = append_extension(asset, ResourceMetadata::EXTENSION);
    let id = block_on(ResourceMetadata::load_from_file_async(&meta, &*io)).ok()?.resource_id;
    let Some(twin) = resources.uuid_to_resource_path(id).filter(|other| other != asset && io.exists_sync(other)) else {
        return Some(id);
    };
    Log::warn(format!(
        "{} has the UUID of {}. Delete it, and the editor makes a new one.",
        meta.display(),
        twin.display()
    ));
    None
}

fn forget_unused(asset: &Path, resources: &ResourceManager) -> bool {
    let registry = resources.state().resource_registry.clone();
    assets_at(asset, resources).is_empty() && registry.lock().modify().unregister_path(asset).is_some()
}
