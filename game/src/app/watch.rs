//! Noticing that the level or the bindings have been saved.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

const POLL_SECONDS: f32 = 0.15;

/// When a file was last written, and how long it is. `None` if it is not there.
type Stamp = Option<(SystemTime, u64)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Debug, Default)]
pub(super) struct Watch {
    waited: f32,
    level: Option<Watched>,
    bindings: Option<Watched>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Saved {
    pub level: bool,
    pub bindings: bool,
}

#[derive(Debug)]
struct Watched {
    path: PathBuf,
    acted_on: Stamp,
    last_seen: Stamp,
}

impl Watch {
    pub fn new(level: Option<PathBuf>, bindings: PathBuf) -> Self {
        Self { waited: 0.0, level: level.map(Watched::new), bindings: Some(Watched::new(bindings)) }
    }

    /// Call it each tick. It looks at the disk only now and then.
    pub fn poll(&mut self, dt: f32) -> Saved {
        self.waited += dt;
        if self.waited < POLL_SECONDS {
            return Saved::default();
        }
        self.waited = 0.0;
        let was_saved = |file: &mut Option<Watched>| file.as_mut().is_some_and(Watched::was_saved);
        Saved { level: was_saved(&mut self.level), bindings: was_saved(&mut self.bindings) }
    }
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        let now = stamp(&path);
        Self { path, acted_on: now, last_seen: now }
    }

    /// True once for each save, at the first look that finds the file as the look before did, and so whole.
    fn was_saved(&mut self) -> bool {
        let now = stamp(&self.path);
        let has_settled = std::mem::replace(&mut self.last_seen, now) == now && now.is_some();
        has_settled && std::mem::replace(&mut self.acted_on, now) != now
    }
}
