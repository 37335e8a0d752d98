//! Noticing that a file has been saved.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

const POLL_SECONDS: f32 = 0.15;

/// When a file was last written, and how long it is. `None` if it is not there.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug, Default)]
pub(super) struct Watch {
    waited: f32,
    /// The stamp that was last acted on, and the one that was last seen.
    files: BTreeMap<PathBuf, [Stamp; 2]>,
}

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    /// Whether it is time to look again.
    pub fn is_due(&mut self, dt: f32) -> bool {
        self.waited -= dt;
        let is_due = self.waited <= 0.0;
        if is_due {
            self.waited = POLL_SECONDS;
        }
        is_due
    }

    /// True once for each save, at the first look that finds the file as the look before did, and so whole.
    pub fn was_saved(&mut self, path: &Path) -> bool {
        let now = stamp(path);
        let [used, seen] = self.files.entry(path.to_owned()).or_insert([now; 2]);
        let has_settled = std::mem::replace(seen, now) == now && now.is_some();
        has_settled && std::mem::replace(used, now) != now
    }
}
