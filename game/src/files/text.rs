use super::{disk, FileError};
use std::{io::ErrorKind, path::Path};

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    disk::read(path).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such file. Check the path.".to_owned(),
            _ if disk::is_folder(path) => "this is a folder. Name a file in it.".to_owned(),
            _ => format!("it cannot be read: {error}."),
        };
        FileError::new(path, cause)
    })
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    decode(&read_bytes(path)?)
        .ok_or_else(|| FileError::new(path, "this is not a text file. Check the path, or save it as UTF-8."))
}

/// UTF-8, or the UTF-16 that a BOM names, with any line ends. `None` if it is binary.
/// A byte that fits neither becomes U+FFFD, so that one in a comment does not cost the file.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // A crash can leave zeros at the end of a file, and old tools end one with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1A}']);
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `text` as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
