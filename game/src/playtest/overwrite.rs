//! Which files `--trace` and `--record` may replace.

use super::recorder::FIRST_LINE;
use crate::files::{decode, FileError};
use std::{fs::File, io::Read, path::Path};

/// How many bytes of a file are enough to tell its kind.
const HEAD: u64 = 65_536;

/// A kind of file that the command line writes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Written {
    Trace,
    Recording,
}

impl Written {
    /// Refuses a file that holds anything else, by whatever link it is reached. A pipe or a terminal holds nothing.
    pub fn may_replace(self, path: &Path) -> Result<(), FileError> {
        if !std::fs::metadata(path).is_ok_and(|found| holds_data(found.file_type())) {
            return Ok(());
        }
        let (kind, flag, example) = match self {
            Self::Trace => ("trace", "--trace", "trace.jsonl"),
            Self::Recording => ("recording", "--record", "run.toml"),
        };
        let mut head: Vec<u8> = Vec::new();
        let cause = match File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head)) {
            Ok(0) => return Ok(()),
            Ok(_) if decode(&head).is_some_and(|text| self.begins(&text)) => return Ok(()),
            Ok(_) => format!("this file is not a {kind}"),
            Err(error) => format!("this file cannot be read ({error}) and may not be a {kind}"),
        };
        Err(FileError::new(
            path,
            format!("{cause}, so `{flag}` will not overwrite it. Give a new name, such as {example}."),
        ))
    }

    fn begins(self, text: &str) -> bool {
        let line = text.lines().next().unwrap_or_default();
        match self {
            Self::Trace => {
                let has_key = |key: &&str| line.contains(&format!("\"{key}\":"));
                line.starts_with("{\"") && ["time", "possessed", "cameras"].iter().all(has_key)
            }
            Self::Recording => line.starts_with(FIRST_LINE),
        }
    }
}

#[cfg(unix)]
fn holds_data(kind: std::fs::FileType) -> bool {
    kind.is_file() || std::os::unix::fs::FileTypeExt::is_block_device(&kind)
}

#[cfg(not(unix))]
fn holds_data(kind: std::fs::FileType) -> bool {
    kind.is_file()
}
