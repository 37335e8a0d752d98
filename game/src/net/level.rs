//! Naming a level to another machine, and making sure that it has the same one.

use super::state::Ids;
use crate::{engine::*, level::Loaders};
use flate2::Crc;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// The level that a server plays.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Offer {
    /// It goes up each time that the server begins a level, or goes back in one.
    pub(super) era: u32,
    /// Its path in the project, or else its file's name. Empty for a scene that began with nothing in it.
    name: String,
    /// Whether a playtest has added to it.
    pub is_staged: bool,
    digest: u32,
}

impl Offer {
    /// `placed` is the level as it was opened, and `key` the engine's name for its file.
    pub fn new(key: Option<&Path>, is_staged: bool, placed: &Graph, loaders: Loaders) -> Self {
        let file_name = |key: &Path| key.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name =
            key.map(|key| key.to_str().filter(|key| is_inside(key)).map_or_else(|| file_name(key), str::to_owned));
        Self { era: 0, name: name.unwrap_or_default(), is_staged, digest: digest(key, placed, loaders) }
    }

    /// The error is a cause and its cure.
    pub fn name(&self) -> Result<Option<&Path>, String> {
        let has_ending = |ending: &str| self.name.to_lowercase().ends_with(ending);
        match &*self.name {
            "" => Ok(None),
            name if is_inside(name) && [".rgs", ".glb", ".gltf"].into_iter().any(has_ending) => {
                Ok(Some(Path::new(name)))
            }
            _ => Err("the server names a level that is no level of this project. Join another.".to_owned()),
        }
    }

    /// The error is a cause and its cure.
    pub fn check(&self, own: &Self) -> Result<(), String> {
        let cause = || {
            format!(
                "the server has other level files: its \"{}\", or a prefab in that, is not the same as here. Copy them over.",
                self.name
            )
        };
        (self.digest == own.digest).then_some(()).ok_or_else(cause)
    }
}

/// Whether no system could take this for a path that leaves the folder which it starts from.
pub(super) fn is_inside(path: &str) -> bool {
    let is_plain = |part: &str| !part.trim_matches(['.', ' ']).is_empty();
    path.split('/').all(is_plain) && !path.contains(|letter: char| matches!(letter, '\\' | ':') || letter.is_control())
}

fn digest(level: Option<&Path>, placed: &Graph, loaders: Loaders) -> u32 {
    let mut sum = Crc::new();
    let mut files: BTreeSet<PathBuf> = level.map(Path::to_owned).into_iter().collect();
    let mut prefabs: BTreeSet<Uuid> = BTreeSet::new();
    // A server that has brought players along has built the level's collision already, which is left out here.
    for (_, node) in Ids::of_level(placed).skip(1) {
        sum.update(placed[node].name().as_bytes());
        let prefab = placed[node].resource().filter(|prefab| prefabs.insert(prefab.resource_uuid()));
        files.extend(prefab.and_then(|prefab| loaders.resources.resource_path(&prefab)));
    }
    // Git gives a text file other line ends on Windows.
    let of_file = |file: &PathBuf| {
        let mut sum = Crc::new();
        loaders.project.read(file).unwrap_or_default().split(|&byte| byte == b'\r').for_each(|part| sum.update(part));
        sum.sum()
    };
    files.iter().map(of_file).fold(sum.sum(), u32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_can_name_no_file_outside_the_project() {
        let named = |name: &str| Offer { name: name.to_owned(), ..Offer::default() }.name().is_ok();

        for name in ["data/levels/one.rgs", "Town 2.GLB", "a..b.gltf", ""] {
            assert!(named(name), "{name}");
        }
        for name in [
            "/tmp/a.rgs",
            "../a.rgs",
            "data/../../a.rgs",
            "data/.. /a.rgs",
            "C:a.rgs",
            "..\\a.rgs",
            "//host/a.rgs",
            "a.toml",
        ] {
            assert!(!named(name), "{name}");
        }
    }
}
