//! Where a project's files are, for the engine, whatever the working folder.

use crate::{
    files::{disk, read_bytes, FileError},
    platform::IS_IN_BROWSER,
};
use fyrox::{
    asset::io::{ResourceIo, ResourceIoFuture},
    core::io::FileError as IoError,
};
use std::{
    ffi::OsStr,
    future::ready,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex},
};

/// The engine's own name for this lacks `Send` in a browser, where its trait still asks for that.
type Paths = Box<dyn Iterator<Item = PathBuf> + Send>;
type Done<'a> = ResourceIoFuture<'a, Result<(), IoError>>;

/// The folder that holds `data`. The engine reads through it, and nothing is ever written.
#[derive(Clone, Debug, Default)]
pub struct Project {
    root: PathBuf,
    built_in: &'static [(&'static str, &'static [u8])],
    /// Whether the folder's own files are listed too, and win over the built-in ones.
    is_layered: bool,
    /// The assets beside a level that is outside the project.
    pub(super) neighbours: Arc<Mutex<Vec<PathBuf>>>,
}

impl Project {
    /// The project in this folder. In a browser there is only the one that the site was built from.
    pub fn at(root: impl AsRef<Path>) -> Self {
        Self { root: absolute(if IS_IN_BROWSER { Path::new("/") } else { root.as_ref() }), ..Self::default() }
    }

    /// The nearest folder with a `data/input.toml` or `data/resources.registry`: at or above the working
    /// folder, then the package that cargo is running, then beside the program. Failing that, the working folder.
    pub fn find() -> Self {
        let beside_program = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let starts = [std::env::current_dir().ok(), std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)];
        let mut folders = starts.iter().flatten().flat_map(|start| start.ancestors()).chain(beside_program.as_deref());
        let is_project = |folder: &&Path| {
            ["input.toml", "resources.registry"].iter().any(|mark| is_file(&folder.join("data").join(mark)))
        };
        Self::at(folders.find(is_project).unwrap_or(Path::new(".")))
    }

    /// Serves these files, by paths such as `data/input.toml`, if the folder is no project of its own.
    pub fn or_built_in(mut self, files: &'static [(&'static str, &'static [u8])]) -> Self {
        if !is_file(&self.root.join("data/input.toml")) {
            self.built_in = files;
        }
        self
    }

    /// Serves these files wherever the folder has none of its own, so a game need not keep a copy of the stock ones.
    pub fn over_built_in(self, files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { built_in: files, is_layered: true, ..self }
    }

    /// The folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The file that a person means by `path`: the first that exists of `folder/path` and the project's.
    /// Backslashes serve as slashes, and letter case is forgiven.
    pub(crate) fn locate(&self, folder: &Path, path: &Path) -> PathBuf {
        let slashed = PathBuf::from(path.to_string_lossy().replace('\\', "/"));
        let candidates = [folder.join(path), self.root.join(path), folder.join(&slashed), self.root.join(&slashed)];
        let exact =
            candidates.iter().map(|candidate| absolute(candidate)).find(|candidate| self.exists_sync(candidate));
        exact
            .or_else(|| candidates[2..].iter().find_map(|candidate| ignoring_case(&absolute(candidate))))
            .unwrap_or(folder.join(path))
    }

    /// The engine's name for a file: relative if it is in the project, absolute if not.
    pub(crate) fn key(&self, path: &Path) -> PathBuf {
        let full = absolute(&self.root.join(path));
        full.strip_prefix(&self.root).map_or(full.clone(), |inside| inside.to_string_lossy().replace('\\', "/").into())
    }

    /// Whether the engine's scan finds the file with this key, and so the assets around it.
    pub(super) fn lists(&self, key: &Path) -> bool {
        key.starts_with("data") && (self.built_in.is_empty() || self.is_layered || self.built_in(key).is_some())
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        match self.built_in(path) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => read_bytes(&self.root.join(path)).map_err(|error| error.naming(path)),
        }
    }

    fn built_in(&self, path: &Path) -> Option<&'static [u8]> {
        let key = (!self.built_in.is_empty()).then(|| self.key(path))?;
        let (_, bytes) = self.built_in.iter().find(|(name, _)| Path::new(name) == key)?;
        (!self.is_layered || !is_file(&self.root.join(key))).then_some(*bytes)
    }
}

fn is_file(path: &Path) -> bool {
    disk::size_of(path).is_some()
}

/// Without `.` and `..`, and without asking the disk.
fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in disk::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => drop(clean.pop()),
            part => clean.push(part),
        }
    }
    clean
}

/// The existing file whose path differs only in letter case, as it may when it was written on Windows.
pub(super) fn ignoring_case(path: &Path) -> Option<PathBuf> {
    if disk::exists(path) {
        return Some(path.to_owned());
    }
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let entries = disk::entries_of(&ignoring_case(path.parent()?)?).into_iter();
    entries.filter(|entry| entry.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase() == wanted)).min()
}

/// The engine scans for assets only if it may write, so this says that it may, and then writes nothing.
impl ResourceIo for Project {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, IoError>> {
        // The engine looks for files that need not exist, and keeps quiet only about this kind of error.
        let failure = |error: FileError| match self.exists_sync(path) {
            true => IoError::Custom(error.to_string()),
            false => IoError::Io(std::io::ErrorKind::NotFound.into()),
        };
        Box::pin(ready(self.read(path).map(|bytes| without_bom(path, bytes)).map_err(failure)))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), IoError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), IoError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), IoError> {
        Ok(())
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, IoError> {
        Ok(self.key(path))
    }

    /// Lists every file under the folder at once, in a fixed order. The project's own assets come
    /// first, which the engine takes last, so they win over a neighbour's copy with the same UUID.
    fn read_directory<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Paths, IoError>> {
        let mut files: Vec<PathBuf> = self.built_in.iter().map(|(name, _)| name.into()).collect();
        files.retain(|file| !self.is_layered || !is_file(&self.root.join(file)));
        if files.is_empty() || self.is_layered {
            files.extend(disk::files_under(&self.root.join(path)));
        }
        files.extend(self.neighbours.lock().iter().flat_map(|neighbours| neighbours.iter().cloned()));
        Box::pin(ready(Ok(Box::new(files.into_iter()) as Paths)))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.built_in(path).is_some() || disk::exists(&self.root.join(path))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.built_in(path).is_some() || is_file(&self.root.join(path))))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(disk::is_folder(&self.root.join(path))))
    }
}

/// The engine's own text formats, as it can read them after a text editor has saved them.
pub(super) fn without_bom(path: &Path, bytes: Vec<u8>) -> Vec<u8> {
    let is_text = path
        .extension()
        .is_some_and(|ending| ["rgs", "meta", "material"].iter().any(|text| ending.eq_ignore_ascii_case(text)));
    let has_bom = matches!(bytes[..], [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    (is_text && has_bom).then(|| crate::files::decode(&bytes)).flatten().map_or(bytes, String::into_bytes)
}
