//! Runs cargo whenever a source file is saved.

use crate::live_edit::Watch;
use fyrox::core::notify::RecursiveMode;
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::{channel, Receiver},
    time::{Duration, SystemTime},
};

/// How often the watch is asked what it has heard.
const PAUSE: Duration = Duration::from_millis(25);

pub(super) enum Progress<T> {
    Building,
    /// With what was loaded, unless the library is as it was.
    Built(Option<T>),
    /// With the compiler's first error.
    Failed(String),
}

pub(super) struct Rebuilder {
    root: PathBuf,
    package: String,
    /// The folder that the running program is in, such as `target/debug`.
    output: PathBuf,
}

impl Rebuilder {
    pub fn new(root: &Path, package: &str) -> Result<Self, String> {
        let program =
            std::env::current_exe().map_err(|error| format!("Hot reload cannot find its own program: {error}."))?;
        Ok(Self {
            root: root.to_owned(),
            package: package.to_owned(),
            output: program.parent().unwrap_or(root).to_owned(),
        })
    }

    fn library(&self) -> PathBuf {
        self.output.join(libloading::library_filename(self.package.replace('-', "_")))
    }

    /// Builds and loads now, and then after each save, for as long as anyone listens.
    ///
    /// It loads only straight after a build of its own. A plain `cargo build --workspace` writes the
    /// same file with a second copy of the engine in it, which must never be loaded.
    pub fn start<T: Send + 'static>(
        self,
        load: fn(&Path) -> Result<T, String>,
    ) -> Result<(T, Receiver<Progress<T>>), String> {
        println!("Hot reload: building `{}`. It is built again whenever a source file is saved.", self.package);
        let mut watch = self.watch_sources();
        let library = self.library();
        self.build().map_err(|error| format!("Hot reload cannot build `{}`: {error}", self.package))?;
        let mut loaded = stamp(&library);
        let first = load(&library)?;
        let (sender, receiver) = channel();
        std::thread::spawn(move || loop {
            std::thread::sleep(PAUSE);
            let saved = watch.poll(PAUSE.as_secs_f32());
            let new_folders = saved.iter().filter(|path| self.watch_if_source_folder(&mut watch, path)).count();
            if new_folders == 0 && !saved.iter().any(|path| self.is_source(path)) {
                continue;
            }
            let _ = sender.send(Progress::Building);
            let next = self.build().and_then(|()| {
                let now = stamp(&library);
                let next = (now != loaded).then(|| load(&library)).transpose()?;
                loaded = now;
                Ok(next)
            });
            if sender.send(next.map_or_else(Progress::Failed, Progress::Built)).is_err() {
                break;
            }
        });
        Ok((first, receiver))
    }

    /// Folder by folder, as `target` alone could use up the system's watches.
    fn watch_sources(&self) -> Watch {
        let mut watch = Watch::new();
        watch.add_folder(&self.root, RecursiveMode::NonRecursive);
        for entry in std::fs::read_dir(&self.root).into_iter().flatten().flatten() {
            self.watch_if_source_folder(&mut watch, &entry.path());
        }
        watch
    }

    /// Returns whether it is one, and new.
    fn watch_if_source_folder(&self, watch: &mut Watch, path: &Path) -> bool {
        let is_top_folder = path.parent() == Some(&self.root) && path.is_dir() && !path.is_symlink();
        let is_wanted = is_top_folder && !self.is_left_out(path) && !self.output.starts_with(path);
        is_wanted && watch.add_folder(path, RecursiveMode::Recursive)
    }

    fn is_source(&self, path: &Path) -> bool {
        let is_code = path.extension().is_some_and(|ending| ending == "rs" || ending == "shader");
        (is_code || path.ends_with("Cargo.toml")) && !self.is_left_out(path)
    }

    fn is_left_out(&self, path: &Path) -> bool {
        let mut names = path.strip_prefix(&self.root).unwrap_or(path).iter().map(|name| name.to_string_lossy());
        names.any(|name| name.starts_with('.') || name == "target" || name == "data")
    }

    fn build(&self) -> Result<(), String> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root).args([
            "build",
            "--quiet",
            "--lib",
            "--package",
            &self.package,
            "--features",
            "hot",
        ]);
        cargo.arg("--target-dir").arg(self.output.parent().unwrap_or(&self.output));
        if let Some(profile) = self.output.file_name().filter(|&folder| folder != "debug") {
            cargo.arg("--profile").arg(profile);
        }
        // `cargo run` set these for this program. A build script that saw them change would run again.
        for (name, _) in std::env::vars_os().filter(|(name, _)| {
            ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|start| name.to_string_lossy().starts_with(start))
        }) {
            cargo.env_remove(name);
        }
        let output = cargo.stdin(Stdio::null()).output().map_err(|error| format!("cargo does not start: {error}."))?;
        let said = String::from_utf8_lossy(&output.stderr);
        eprint!("{said}");
        let first_error: Vec<&str> =
            said.lines().skip_while(|line| !line.starts_with("error")).take(2).map(str::trim).collect();
        output.status.success().then_some(()).ok_or(first_error.join(" "))
    }
}

/// When a file was last written, and how long it is.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
