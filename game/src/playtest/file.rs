//! Reading a playtest file.

use super::{
    cues::{player_count, read_cues, Cue, PIXELS, PLACE},
    expect::Expectation,
    recorder::FIRST_LINE,
    time::{tick_at, SECONDS},
    Block,
};
use crate::{
    files::{disk, read_text, Entry, FileError, LineError, Table},
    math::{Angles, Pose, Vec2, Vec3},
    ui::{HouseSettings, Settings},
};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

const RATE: RangeInclusive<f64> = 1.0..=10_000.0;
const USUAL_RATE: f64 = 60.0;
const MOST_TICKS: f64 = 50e6;
/// Each is a whole engine.
const MOST_CLIENTS: f64 = 128.0;
const MOST_OBJECTS: usize = 20_000;
const MOST_EXPECTATIONS: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) struct Playtest {
    pub path: PathBuf,
    /// What its paths start from.
    pub(super) folder: PathBuf,
    pub level: Option<Entry>,
    pub rate: f64,
    pub ticks: u64,
    pub screen: Vec2,
    pub players: usize,
    pub settings: HouseSettings,
    pub network: Option<Cabling>,
    pub(super) gravity: Option<f32>,
    pub(super) watch: Vec<Entry>,
    pub(super) boxes: Vec<Block>,
    pub(super) spawns: Vec<Spawn>,
    /// By tick, and within a tick as the file has them.
    pub(super) cues: Vec<(u64, Cue)>,
    pub(super) expectations: Vec<Expectation>,
}

/// Its `[network]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cabling {
    pub clients: usize,
    pub latency: f32,
    pub jitter: f32,
    pub loss: f32,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Spawn {
    pub prefab: Entry,
    pub name: Option<String>,
    pub parent: Option<Entry>,
    pub pose: Pose,
    pub set: Table,
}

impl Playtest {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, &read_text(path)?).map_err(|error| error.in_file(path))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, LineError> {
        let whole = Table::parse(text).and_then(|file| Self::read(path, &file));
        // A recording that was cut short ends in the middle of an entry.
        match text.rfind("\n[").filter(|_| whole.is_err() && text.starts_with(FIRST_LINE)) {
            Some(last) => Table::parse(&text[..last]).and_then(|file| Self::read(path, &file)).or(whole),
            None => whole,
        }
    }

    /// And its length, at the rate that a server has.
    pub(super) fn keep_only_input(&mut self) {
        let at_usual_rate = |tick: u64| tick_at(tick as f64 / self.rate, USUAL_RATE);
        self.ticks = at_usual_rate(self.ticks);
        self.cues.retain(|(_, cue)| matches!(cue, Cue::Input(0, _)));
        self.cues.iter_mut().for_each(|(tick, _)| *tick = at_usual_rate(*tick));
        self.rate = USUAL_RATE;
        self.players = 1;
        (self.level, self.network, self.boxes, self.spawns, self.expectations) = Default::default();
    }

    fn read(path: &Path, file: &Table) -> Result<Self, LineError> {
        file.allow(&[
            "level", "seconds", "rate", "gravity", "screen", "players", "watch", "settings", "box", "spawn", "at",
            "expect", "network",
        ])?;
        let length = file
            .get("seconds")
            .ok_or(LineError::new(1, "`seconds` is missing. Begin the file with a line like `seconds = 4`."))?;
        let seconds = length.number(SECONDS)?;
        let rate = file.read("rate", |entry| entry.number(RATE))?.unwrap_or(USUAL_RATE);
        if seconds * rate > MOST_TICKS {
            return Err(length.error(&format!("at this `rate` makes over {MOST_TICKS} ticks. Lower one of them.")));
        }
        let boxes = file.sections("box");
        let spawns = file.sections("spawn");
        if let Some(extra) = boxes.iter().chain(&spawns).nth(MOST_OBJECTS) {
            return Err(extra.error(&format!(
                "is one too many: a playtest may have {MOST_OBJECTS} boxes and spawns. Put them in a level."
            )));
        }
        let folder = disk::absolute(path.parent().unwrap_or(Path::new("")).join(".")).unwrap_or_default();
        let network = file.read("network", read_network)?;
        if let Some(players) = file.get("players").filter(|_| network.is_some()) {
            return Err(players.error("is for one screen, and [network] for several. Take out one of them."));
        }
        let mut cues = Vec::new();
        for section in file.sections("at") {
            read_cues(section, (&folder, network.map(|network| network.clients)), &mut cues)?;
        }
        let players = file.read("players", player_count)?.unwrap_or(1);
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ticks = tick_at(seconds, rate);
        let expectations = file.sections("expect");
        if let Some(extra) = expectations.get(MOST_EXPECTATIONS) {
            return Err(extra.error(&format!(
                "is one too many: a playtest may have {MOST_EXPECTATIONS}. Use `until`, or split the playtest."
            )));
        }
        let expectations = expectations.into_iter().map(|section| Expectation::read(section, rate, ticks));
        Ok(Self {
            path: path.to_owned(),
            folder,
            level: file.read("level", |entry| entry.text().map(|_| entry.clone()))?,
            rate,
            ticks,
            screen: file.read("screen", |entry| entry.numbers(PIXELS))?.unwrap_or([1280.0, 720.0]).into(),
            players,
            network,
            settings: file
                .read("settings", |entry| HouseSettings::read(entry.table()?, Settings::clone))?
                .unwrap_or_default(),
            gravity: number(file, "gravity", -1e4..=1e4)?,
            watch: file.get("watch").map_or(Vec::new(), |names| names.items().to_vec()),
            boxes: boxes.into_iter().map(read_box).collect::<Result<_, _>>()?,
            spawns: spawns.into_iter().map(read_spawn).collect::<Result<_, _>>()?,
            cues: cues.into_iter().map(|(time, cue)| (tick_at(time, rate), cue)).collect(),
            expectations: expectations.collect::<Result<_, _>>()?,
        })
    }
}

fn number(table: &Table, name: &str, range: RangeInclusive<f64>) -> Result<Option<f32>, LineError> {
    table.read(name, |entry| Ok(entry.number(range)? as f32))
}

fn vector(table: &Table, name: &str, range: RangeInclusive<f64>) -> Result<Option<Vec3>, LineError> {
    table.read(name, |entry| Ok(entry.numbers::<3>(range)?.into()))
}

fn pose(table: &Table, position: &str) -> Result<Pose, LineError> {
    let angle = |name: &str| Ok(number(table, name, PLACE)?.unwrap_or(0.0));
    Ok(Pose::new(
        vector(table, position, PLACE)?.unwrap_or_default(),
        Angles::new(angle("yaw")?, angle("pitch")?, angle("roll")?),
    ))
}

fn name(table: &Table) -> Result<Option<String>, LineError> {
    table.read("name", |entry| entry.text().map(str::to_owned))
}

fn read_network(entry: &Entry) -> Result<Cabling, LineError> {
    let table = entry.table()?.allow(&["clients", "latency", "jitter", "loss", "seed"])?;
    let whole = |name: &str, range: RangeInclusive<f64>| {
        table.read(name, |entry| {
            Some(entry.number(range)?).filter(|it| it.fract() == 0.0).ok_or(entry.error("must be a whole number."))
        })
    };
    Ok(Cabling {
        clients: whole("clients", 1.0..=MOST_CLIENTS)?.unwrap_or(1.0) as usize,
        latency: number(table, "latency", 0.0..=1.0)?.unwrap_or(0.0),
        jitter: number(table, "jitter", 0.0..=1.0)?.unwrap_or(0.0),
        loss: number(table, "loss", 0.0..=0.9)?.unwrap_or(0.0),
        seed: whole("seed", 0.0..=1e15)?.unwrap_or(1.0) as u64,
    })
}

fn read_box(section: &Entry) -> Result<Block, LineError> {
    let table = section.table()?.allow(&[
        "name", "center", "size", "yaw", "pitch", "roll", "velocity", "spin", "mass", "friction", "sensor", "mesh",
    ])?;
    Ok(Block {
        name: name(table)?,
        pose: pose(table, "center")?,
        size: vector(table, "size", 1e-4..=1e6)?.unwrap_or(Vec3::repeat(1.0)),
        velocity: vector(table, "velocity", -1e5..=1e5)?,
        spin: number(table, "spin", -1e5..=1e5)?,
        mass: number(table, "mass", 1e-4..=1e9)?,
        friction: number(table, "friction", 0.0..=10.0)?,
        is_sensor: table.read("sensor", Entry::flag)?.unwrap_or(false),
        is_mesh: table.read("mesh", Entry::flag)?.unwrap_or(false),
    })
}

fn read_spawn(section: &Entry) -> Result<Spawn, LineError> {
    let table = section.table()?.allow(&["prefab", "name", "parent", "position", "yaw", "pitch", "roll", "set"])?;
    let prefab = table
        .get("prefab")
        .ok_or(section.error("has no `prefab`. Add one like `prefab = \"data/pawns/drone.rgs\"`."))?;
    prefab.text()?;
    Ok(Spawn {
        prefab: prefab.clone(),
        name: name(table)?,
        parent: table.read("parent", |entry| entry.text().map(|_| entry.clone()))?,
        pose: pose(table, "position")?,
        set: table.read("set", Entry::table)?.cloned().unwrap_or_default(),
    })
}
