//! Noticing that files have been saved: the game's assets, and its sources under hot reload.

use fyrox::core::{
    log::Log,
    notify::{
        self, event::ModifyKind, Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::mpsc::{channel, Receiver, Sender},
    time::Duration,
};

/// A file that has been left alone for so many seconds is taken to be whole.
const SETTLE_SECONDS: f32 = 0.1;
/// How often to look for what the system cannot tell of, in seconds.
const LOOK_SECONDS: f32 = 0.5;

pub(crate) struct Watch {
    watcher: Option<Box<dyn Watcher + Send>>,
    is_polling: bool,
    sender: Sender<Event>,
    events: Receiver<Event>,
    folders: Vec<Folder>,
    /// The real path and the given name of each file that is a link.
    links: BTreeSet<(PathBuf, PathBuf)>,
    /// By name, with the seconds since each last changed.
    unsettled: BTreeMap<PathBuf, f32>,
    since_look: f32,
}

struct Folder {
    name: PathBuf,
    /// Without links, as the system tells of it. `None` while there is no such folder.
    real: Option<PathBuf>,
    mode: RecursiveMode,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, events) = channel();
        let watcher = RecommendedWatcher::new(forward_to(&sender), Config::default());
        let mut watch = Self {
            watcher: None,
            is_polling: false,
            sender,
            events,
            folders: Vec::new(),
            links: BTreeSet::new(),
            unsettled: BTreeMap::new(),
            since_look: 0.0,
        };
        match watcher {
            Ok(watcher) => watch.watcher = Some(Box::new(watcher)),
            Err(error) => watch.fall_back(&error),
        }
        watch
    }

    /// Watches a folder, now or when it appears. Returns whether it was not watched before.
    pub fn add_folder(&mut self, name: &Path, mode: RecursiveMode) -> bool {
        let is_new = self.folders.iter().all(|folder| folder.name != name);
        if is_new {
            self.folders.push(Folder { name: name.to_owned(), real: None, mode });
            self.attach(self.folders.len() - 1);
        }
        is_new
    }

    /// By way of its folder, as many programs save by putting a new file in the old one's place.
    pub fn add_file(&mut self, name: &Path) {
        let target = name.is_symlink().then(|| name.canonicalize().ok()).flatten();
        for folder in [Some(name), target.as_deref()].into_iter().flatten().filter_map(Path::parent) {
            self.add_folder(folder, RecursiveMode::NonRecursive);
        }
        self.links.extend(target.map(|target| (target, name.to_owned())));
    }

    /// Has a file reported as if it had just been saved.
    pub fn touch(&mut self, name: &Path) {
        self.unsettled.insert(name.to_owned(), 0.0);
    }

    /// Whether every change that it knows of has been reported.
    pub fn is_idle(&self) -> bool {
        self.unsettled.is_empty()
    }

    /// What was written, added or removed, and has settled. `dt` is the seconds since the last call.
    pub fn poll(&mut self, dt: f32) -> Vec<PathBuf> {
        self.unsettled.values_mut().for_each(|quiet_for| *quiet_for += dt);
        while let Ok(event) = self.events.try_recv() {
            self.take_in(&event);
        }
        self.since_look += dt;
        if self.since_look >= LOOK_SECONDS {
            self.since_look = 0.0;
            self.look_for_missing_folders();
        }
        self.unsettled.extract_if(.., |_, quiet_for| *quiet_for >= SETTLE_SECONDS).map(|(name, _)| name).collect()
    }

    fn take_in(&mut self, event: &Event) {
        if event.need_rescan() {
            (0..self.folders.len()).for_each(|index| self.touch_folder(index));
        }
        let has_come_or_gone =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        for path in &event.paths {
            for (name, mode) in self.names_of(path) {
                self.touch(&name);
                // A folder that is moved in brings its files without a word of them.
                if has_come_or_gone && mode == RecursiveMode::Recursive {
                    self.touch_files_in(&name, mode);
                }
            }
            for folder in self.folders.iter_mut().filter(|_| has_come_or_gone) {
                folder.real.take_if(|real| real.starts_with(path));
            }
        }
    }

    fn names_of(&self, path: &Path) -> Vec<(PathBuf, RecursiveMode)> {
        let in_folders = self.folders.iter().filter_map(|folder| {
            let rest = path.strip_prefix(folder.real.as_ref()?).ok()?;
            Some((folder.name.join(rest), folder.mode))
        });
        let links = self.links.iter().filter(|(real, _)| real == path);
        in_folders.chain(links.map(|(_, name)| (name.clone(), RecursiveMode::NonRecursive))).collect()
    }

    fn look_for_missing_folders(&mut self) {
        for index in 0..self.folders.len() {
            if self.folders[index].real.is_none() && self.folders[index].name.is_dir() {
                self.attach(index);
                self.touch_folder(index);
            }
        }
    }

    fn touch_folder(&mut self, index: usize) {
        let name = self.folders[index].name.clone();
        self.touch_files_in(&name, self.folders[index].mode);
    }

    fn touch_files_in(&mut self, folder: &Path, mode: RecursiveMode) {
        let depth = if mode == RecursiveMode::Recursive { usize::MAX } else { 1 };
        for entry in walkdir::WalkDir::new(folder).follow_links(true).max_depth(depth).into_iter().flatten() {
            self.touch(entry.path());
        }
    }

    fn attach(&mut self, index: usize) {
        let Ok(real) = self.folders[index].name.canonicalize() else { return };
        let mut deep = self.folders.iter().filter(|folder| folder.mode == RecursiveMode::Recursive);
        let is_covered = deep.any(|folder| folder.real.as_ref().is_some_and(|above| real.starts_with(above)));
        let mode = self.folders[index].mode;
        let added = self.watcher.as_mut().filter(|_| !is_covered).map(|watcher| watcher.watch(&real, mode));
        self.folders[index].real = Some(real);
        if let Some(Err(error)) = added {
            self.fall_back(&error);
        }
    }

    /// The system has only so many watches to give.
    fn fall_back(&mut self, error: &notify::Error) {
        if std::mem::replace(&mut self.is_polling, true) {
            return;
        }
        Log::warn(format!(
            "Saves are noticed more slowly, as the system will not watch the files ({error}). Close other programs that watch files, or raise the limit."
        ));
        // Its time stamps are in whole seconds, which would miss the second of two quick saves.
        let config =
            Config::default().with_poll_interval(Duration::from_secs_f32(LOOK_SECONDS)).with_compare_contents(true);
        let watcher = PollWatcher::new(forward_to(&self.sender), config);
        self.watcher = watcher.ok().map(|watcher| Box::new(watcher) as Box<dyn Watcher + Send>);
        self.folders.iter_mut().for_each(|folder| folder.real = None);
        (0..self.folders.len()).for_each(|index| self.attach(index));
    }
}

fn forward_to(sender: &Sender<Event>) -> impl FnMut(notify::Result<Event>) + Send + 'static {
    let sender = sender.clone();
    move |event| {
        if let Some(change) = event.ok().filter(|event| !event.kind.is_access()) {
            let _ = sender.send(change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saves_are_noticed_when_the_system_has_no_watch_to_give() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tuning.toml");
        std::fs::write(&file, "speed = 1").unwrap();
        let mut watch = Watch::new();
        watch.add_file(&file);
        watch.fall_back(&notify::Error::new(notify::ErrorKind::MaxFilesWatch));

        std::fs::write(&file, "speed = 2").unwrap();

        let mut looks = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(looks.any(|_| watch.poll(0.01).contains(&file)));
    }
}
