use super::FileError;
use std::{io::ErrorKind, path::Path};

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    std::fs::read(path).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such file. Check the path.".to_owned(),
            _ if path.is_dir() => "this is a folder. Name a file in it.".to_owned(),
            _ => format!("it cannot be read: {error}."),
        };
        FileError::new(path, cause)
    })
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    decode(&read_bytes(path)?).ok_or_else(|| FileError::new(path, "this is not a text file. Check the path."))
}

/// Text as editors save it: UTF-8, UTF-16 or Latin-1, with any line ends. `None` if it is binary.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect()),
    };
    // A crash can leave zeros at the end of a file, and old tools end one with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\u{1A}']);
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A name without the differences that people do not mean: letter case, and spaces for `_`.
pub(crate) fn plain_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join("_").replace('-', "_").to_lowercase()
}

/// The known name that is most like `name`.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let likeness = |other: &S| {
        let other = other.as_ref().to_lowercase();
        let is_one_slip = strsim::damerau_levenshtein(&name, &other) <= 1;
        f64::from(is_one_slip)
            + strsim::jaro_winkler(&name, &other)
            + strsim::normalized_damerau_levenshtein(&name, &other)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// `text` as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
