//! Where saved games are kept.

use crate::{
    files::{disk, read_bytes, FileError},
    script::Slot,
    sim::SavedGame,
};
use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

const ENDING: &str = "save";
const LONGEST_NAME: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Saves {
    /// Without one, as in a playtest, named games last until the run ends, and the player's own are left alone.
    pub folder: Option<PathBuf>,
    unfiled: BTreeMap<PathBuf, Vec<u8>>,
}

impl Saves {
    /// In the platform's data folder for `game`.
    pub fn folder_of(game: &str) -> Option<PathBuf> {
        disk::data_folder(game).map(|folder| folder.join("saves"))
    }

    pub fn names(&self) -> Vec<String> {
        let filed = self.folder.iter().flat_map(|folder| disk::entries_of(folder));
        let all =
            filed.chain(self.unfiled.keys().cloned()).filter(|path| path.extension().is_some_and(|it| it == ENDING));
        let mut names: Vec<String> = all.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        names.sort();
        names
    }

    pub fn path_of(&self, slot: &Slot) -> Result<PathBuf, FileError> {
        let name = match slot {
            Slot::File(path) => return Ok(path.clone()),
            Slot::Named(name) => name.trim().to_lowercase(),
        };
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            let cause =
                format!("this is no name for a saved game. Use up to {LONGEST_NAME} letters, digits, spaces, - and _.");
            return Err(FileError::new(Path::new(&format!("\"{name}\"")), cause));
        }
        Ok(self.folder.clone().unwrap_or_default().join(format!("{name}.{ENDING}")))
    }

    pub fn write(&mut self, slot: &Slot, bytes: Vec<u8>) -> Result<(), FileError> {
        let path = self.path_of(slot)?;
        if self.is_unfiled(slot) {
            self.unfiled.insert(path, bytes);
            return Ok(());
        }
        if !may_replace(&path) {
            return Err(FileError::new(
                &path,
                "this is not a saved game, so it is left alone. Give a new name, such as slot.save.",
            ));
        }
        disk::replace(&fs::canonicalize(&path).unwrap_or(path.clone()), &bytes).map_err(|error| {
            FileError::new(&path, format!("the game cannot be saved here: {error}. Make room, or allow writing."))
        })
    }

    pub fn read(&self, slot: &Slot) -> Result<SavedGame, FileError> {
        let path = self.path_of(slot)?;
        let bytes = match (self.is_unfiled(slot), disk::exists(&path)) {
            (true, _) => self.unfiled.get(&path).cloned(),
            (false, true) if disk::size_of(&path).is_none_or(|size| size > SavedGame::MOST_BYTES) => {
                return Err(FileError::new(&path, "this is not a saved game. Name one."))
            }
            (false, is_there) => is_there.then(|| read_bytes(&path)).transpose()?,
        };
        let bytes = bytes.ok_or_else(|| FileError::new(&path, "there is no such saved game. Save one first."))?;
        SavedGame::unpack(&bytes).map_err(|cause| FileError::new(&path, cause))
    }

    fn is_unfiled(&self, slot: &Slot) -> bool {
        matches!(slot, Slot::Named(_)) && self.folder.is_none()
    }
}

/// A damaged one is known by its ending.
fn may_replace(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return true };
    let begins_as_one = || {
        let mut head: Vec<u8> = Vec::new();
        let is_read = fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok();
        is_read && (head.is_empty() || SavedGame::is_begun_by(&head))
    };
    found.is_file() && (path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING)) || begins_as_one())
}
