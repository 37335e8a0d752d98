//! Levels that the player drops on the page, or picks with its button.

use super::Page;
use crate::files::disk;
use fyrox::{
    asset::manager::ResourceManager,
    resource::model::{Model, ModelResource},
};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(crate) struct Drops {
    count: usize,
    /// The level that was dropped last, and its model if it is a glTF.
    awaited: Option<(PathBuf, Option<ModelResource>)>,
}

impl Drops {
    /// The level to open, once it is ready. If no file is one, the first is, so that the player is told.
    pub fn poll(&mut self, page: &Page, resources: &ResourceManager) -> Option<PathBuf> {
        let names = page.dropped_names();
        if let Some(first) = names.first() {
            // The engine keeps an asset by its path, and a mended file has the name that it had.
            self.count += 1;
            let folder = PathBuf::from(format!("dropped-{}", self.count));
            names.iter().for_each(|name| disk::mount(&folder.join(name), page.take_dropped(name)));
            let model = names.iter().find(|name| ends_in(name, &["glb", "gltf"]));
            let level = folder.join(model.or(names.iter().find(|name| ends_in(name, &["rgs"]))).unwrap_or(first));
            self.awaited = Some((level.clone(), model.map(|_| resources.request::<Model>(&level))));
        }
        let is_ready = |(_, model): &mut (PathBuf, Option<ModelResource>)| !model.iter().any(ModelResource::is_loading);
        self.awaited.take_if(is_ready).map(|(level, _)| level)
    }
}

fn ends_in(name: &str, endings: &[&str]) -> bool {
    Path::new(name).extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}
