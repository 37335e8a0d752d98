//! The game in a window on a display of its own, and the probe's reports from it.

use crate::{
    desktop::{Desktop, Process},
    project::{OwnGame, LEVEL},
};
use pawnkit::prelude::*;
use serde_json::Value;
use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc::{channel, Receiver},
    thread,
    time::{Duration, Instant},
};

/// Enough for cargo to build the engine's library on a busy machine.
const PATIENCE: Duration = Duration::from_secs(900);

/// What the probe found in one tick.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub ticks: u64,
    pub height: f32,
    pub pawn: String,
    pub velocity: Vec3,
    /// Of each player's pawn.
    pub speeds: Vec<f64>,
    pub cameras: u64,
    pub eye: Vec3,
    pub facing: Vec3,
    pub shots: Vec<Vec3>,
    hud: Vec<String>,
}

impl Report {
    fn parse(line: &str) -> Option<Self> {
        let json: Value = serde_json::from_str(line).ok()?;
        let vector = |value: &Value| Vec3::from_fn(|axis, _| value[axis].as_f64().unwrap() as f32);
        Some(Self {
            ticks: json["ticks"].as_u64()?,
            height: json["height"].as_f64()? as f32,
            pawn: json["pawn"].as_str()?.to_owned(),
            velocity: vector(&json["velocity"]),
            speeds: json["speeds"].as_array()?.iter().filter_map(Value::as_f64).collect(),
            cameras: json["cameras"].as_u64()?,
            eye: vector(&json["eye"]),
            facing: vector(&json["facing"]),
            shots: json["shots"].as_array()?.iter().map(vector).collect(),
            hud: json["hud"].as_array()?.iter().filter_map(|words| Some(words.as_str()?.to_owned())).collect(),
        })
    }

    /// How many of the HUD's widgets hold these words.
    pub fn shows(&self, words: &str) -> usize {
        self.hud.iter().filter(|text| text.contains(words)).count()
    }
}

pub struct Running {
    _game: Process,
    pub desktop: Desktop,
    reports: Receiver<Report>,
    pub last: Report,
}

impl Running {
    pub fn start(own: &OwnGame) -> Self {
        let desktop = Desktop::new();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(own.path("")).args(["run", "--package", "hot-probe", "--features", "hot", "--target-dir"]);
        cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()).args(["--", LEVEL]);
        cargo
            .env("DISPLAY", &desktop.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", own.path(".config"))
            .env("XDG_DATA_HOME", own.path(".local"));
        // `cargo test` set these for this program. A build script that saw them change would run again.
        for (name, _) in
            std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
        let mut game = Process(cargo.stdout(Stdio::piped()).spawn().unwrap());
        let (lines, (sender, reports)) = (BufReader::new(game.0.stdout.take().unwrap()).lines(), channel());
        thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| match Report::parse(&line) {
                Some(report) => drop(sender.send(report)),
                None => println!("{line}"),
            })
        });
        let mut running = Self { _game: game, desktop, reports, last: Report::default() };
        running.until("the HUD is drawn", |_, now| now.shows("Next pawn") > 0);
        // A small window leaves the processor to the compiler.
        running.desktop.xdotool(
            "search --name ^Pawnkit$ windowactivate --sync windowsize 480 270 windowmove 0 0 mousemove 240 150",
        );
        running
    }

    /// Gives `is_done` each tick's report with the one before, and returns how long it took to agree.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&Report, &Report) -> bool) -> Duration {
        let start = Instant::now();
        loop {
            let report = PATIENCE.checked_sub(start.elapsed()).and_then(|left| self.reports.recv_timeout(left).ok());
            let Some(report) = report else { panic!("the game ended or time ran out before {what}: {:?}", self.last) };
            let before = std::mem::replace(&mut self.last, report);
            if is_done(&before, &self.last) {
                return start.elapsed();
            }
        }
    }
}
