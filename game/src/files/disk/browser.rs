//! The site's files, and those that are dropped on it, are in memory. What is under `KEPT` is in the browser's storage.

use base64::prelude::{Engine as _, BASE64_STANDARD};
use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{Error, ErrorKind, Result},
    path::{Path, PathBuf},
};
use wasm_bindgen::prelude::*;

const KEPT: &str = "/pawnkit";

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

// Each of these throws where the player has turned storage off.
#[wasm_bindgen(js_namespace = localStorage)]
extern "C" {
    #[wasm_bindgen(catch, js_name = getItem)]
    fn stored(key: &str) -> std::result::Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn store(key: &str, value: &str) -> std::result::Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = removeItem)]
    fn forget(key: &str) -> std::result::Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = key)]
    fn key_at(place: u32) -> std::result::Result<Option<String>, JsValue>;
}

fn whole(path: &Path) -> PathBuf {
    Path::new("/").join(path).components().collect()
}

fn storage_key(path: &Path) -> Option<String> {
    Some(whole(path)).filter(|path| path.starts_with(KEPT)).map(|path| path.to_string_lossy().into_owned())
}

pub(crate) fn absolute(path: impl AsRef<Path>) -> Result<PathBuf> {
    Ok(whole(path.as_ref()))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let Some(key) = storage_key(path) else {
        return FILES.with_borrow(|files| files.get(&whole(path)).cloned()).ok_or(ErrorKind::NotFound.into());
    };
    let text = stored(&key).ok().flatten().ok_or(ErrorKind::NotFound)?;
    BASE64_STANDARD.decode(text).map_err(Error::other)
}

pub(crate) fn rename(old: &Path, new: &Path) -> Result<()> {
    let [old, new] = [old, new].map(|path| storage_key(path).ok_or(ErrorKind::PermissionDenied));
    let [old, new] = [old?, new?];
    let text = stored(&old).ok().flatten().ok_or(ErrorKind::NotFound)?;
    store(&new, &text).and_then(|()| forget(&old)).map_err(refusal)
}

pub(crate) fn exists(path: &Path) -> bool {
    size_of(path).is_some() || is_folder(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    let folder = whole(path);
    let is_under = |file: &PathBuf| file.starts_with(&folder) && *file != folder;
    FILES.with_borrow(|files| files.range(folder.clone()..).next().is_some_and(|(file, _)| is_under(file)))
}

pub(crate) fn size_of(path: &Path) -> Option<u64> {
    let size = match storage_key(path) {
        Some(key) => stored(&key).ok()?.map(|text| base64::decoded_len_estimate(text.len())),
        None => FILES.with_borrow(|files| files.get(&whole(path)).map(Vec::len)),
    };
    size.map(|size| size as u64)
}

pub(crate) fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let folder = whole(folder);
    let first_step = |file: &PathBuf| Some(folder.join(file.strip_prefix(&folder).ok()?.iter().next()?));
    let mut entries: Vec<PathBuf> = files_under(&folder).iter().filter_map(first_step).collect();
    entries.dedup();
    entries
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut all: Vec<PathBuf> = match storage_key(folder) {
        Some(_) => (0..).map_while(|place| key_at(place).ok()?).map(PathBuf::from).collect(),
        None => FILES.with_borrow(|files| files.keys().cloned().collect()),
    };
    let folder = whole(folder);
    all.retain(|file| file.starts_with(&folder));
    all.sort();
    all
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    match storage_key(path) {
        Some(key) => return store(&key, &BASE64_STANDARD.encode(bytes)).map_err(refusal),
        None => mount(path, bytes.to_vec()),
    }
    Ok(())
}

/// Adds a file for as long as the tab is open.
pub(crate) fn mount(path: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(whole(path), bytes));
}

pub(crate) fn settings_folder(game: &str) -> Option<PathBuf> {
    Some(Path::new(KEPT).join(game.replace('/', " ")))
}

pub(crate) use settings_folder as data_folder;

fn refusal(_: JsValue) -> Error {
    Error::other("the browser's storage for this site is full or turned off")
}
