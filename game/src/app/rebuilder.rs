//! Runs cargo whenever a source file is saved.

use super::watch::stamp;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::{channel, Receiver},
    time::Duration,
};

const POLL: Duration = Duration::from_millis(100);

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
        let (mut built, library) = (self.sources(), self.library());
        self.build().map_err(|error| format!("Hot reload cannot build `{}`: {error}", self.package))?;
        let (mut loaded, first) = (stamp(&library), load(&library)?);
        let (sender, receiver) = channel();
        std::thread::spawn(move || loop {
            std::thread::sleep(POLL);
            let now = self.sources();
            if std::mem::replace(&mut built, now) == now {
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

    /// A hash of the stamps of every source file.
    fn sources(&self) -> u64 {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !(name.starts_with('.')
                    || name == "target"
                    || name == "data"
                    || self.output.starts_with(entry.path()))
        };
        let mut hasher = DefaultHasher::new();
        for entry in walkdir::WalkDir::new(&self.root).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten()
        {
            if entry.path().extension().is_some_and(|ending| ending == "rs" || ending == "shader")
                || entry.file_name() == "Cargo.toml"
            {
                (entry.path(), stamp(entry.path())).hash(&mut hasher);
            }
        }
        hasher.finish()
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
