use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// An empty working folder, which is also the player's config and data folder.
pub struct Scratch(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// With no display.
    pub fn executor(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
        command.args(arguments).current_dir(&self.0).env("XDG_CONFIG_HOME", self.0.path());
        command.env("XDG_DATA_HOME", self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        let output = self.executor(arguments).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Outcome { status: output.status.code().unwrap_or(-1), out, errors }
    }

    /// The trace of a playtest that must play with no fault.
    #[track_caller]
    pub fn trace_of(&self, playtest: &str) -> String {
        let outcome = self.run(&["--playtest", playtest, "--headless", "--trace", "trace.jsonl"]);
        assert_eq!((outcome.status, outcome.errors.as_str()), (0, ""));
        self.read("trace.jsonl")
    }
}

pub fn lines(trace: &str) -> Vec<Value> {
    trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn events<'a>(lines: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    lines.iter().flat_map(|line| line["events"].as_array().unwrap()).filter(move |event| event["kind"] == kind)
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}
