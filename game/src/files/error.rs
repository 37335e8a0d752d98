use std::path::{Path, PathBuf};

/// A file that cannot be used: which one, where in it, why, and what to do.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct FileError {
    file: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(file: &Path, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }

    /// The same fault, with the file as its user wrote it.
    pub(crate) fn naming(self, file: &Path) -> Self {
        Self { file: file.to_owned(), ..self }
    }
}

/// What is wrong with a line of a file that the caller will name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LineError {
    pub line: usize,
    pub cause: String,
}

impl LineError {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub fn in_file(self, file: &Path) -> FileError {
        FileError { file: file.to_owned(), line: Some(self.line), cause: self.cause }
    }
}
