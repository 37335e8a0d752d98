use directories::ProjectDirs;
use std::{
    io::{Result, Write},
    path::{Path, PathBuf},
};

pub(crate) use std::{
    fs::{read, rename},
    path::absolute,
};

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// In bytes. `None` for all but a plain file.
pub(crate) fn size_of(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len())
}

/// The files and folders that are right in a folder.
pub(crate) fn entries_of(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// In a fixed order.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let found = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    found.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// Writes a new file beside the old one and swaps them, so a crash or a full disk leaves one or the other whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

pub(crate) fn settings_folder(game: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", game).map(|folders| folders.config_dir().to_owned())
}

pub(crate) fn data_folder(game: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", game).map(|folders| folders.data_dir().to_owned())
}
