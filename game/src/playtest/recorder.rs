//! Saving play as a playtest. The file is whole after every tick, so a crash loses nothing.
//! A pipe cannot be written over, so it gets the recording when play ends.

use crate::{
    files::{quoted, FileError},
    input::{Key, RawInput, Stick},
    math::Vec2,
    plugin::InputLog,
    ui::HouseSettings,
};
use std::{
    fs::File,
    io::{self, Cursor, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

pub(super) const FIRST_LINE: &str = "# A Pawnkit recording.";
/// A recording stops at the longest playtest, a day.
const LONGEST: f64 = 86_400.0;
/// The ticks a second of a window, which is where recordings are made.
const RATE: f64 = 60.0;

/// A recording that has been asked for. Its file is made once the level has opened.
pub(crate) struct Recording {
    path: PathBuf,
    recorder: Option<Recorder>,
}

impl Recording {
    pub fn to(path: &Path) -> Self {
        Self { path: path.to_owned(), recorder: None }
    }
}

impl InputLog for Recording {
    fn begin(&mut self, level: Option<&Path>, players: usize, settings: &HouseSettings) -> Result<(), FileError> {
        let level = level.map(|level| format!("level = {}\n", quoted(&level.to_string_lossy()))).unwrap_or_default();
        let players = if players > 1 { format!("players = {players}\n") } else { String::new() };
        let settings = settings.to_toml("settings.", settings.of(0));
        let head = format!("{level}{players}rate = {RATE}\n\n[settings]\n{settings}");
        self.recorder = Some(Recorder::create(&self.path, &head)?);
        Ok(())
    }

    fn add_tick(&mut self, events: &[(u32, RawInput)]) -> Result<(), FileError> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.add_tick(events))
    }

    fn finish(&mut self) -> Result<(), FileError> {
        self.recorder.as_mut().map_or(Ok(()), Recorder::finish)
    }
}

struct Recorder {
    path: PathBuf,
    file: File,
    /// The recording so far, if the file is a pipe or a terminal.
    held_back: Option<Cursor<Vec<u8>>>,
    ticks: u64,
}

impl Recorder {
    pub fn create(path: &Path, head: &str) -> Result<Self, FileError> {
        let mut file = File::create(path).map_err(|error| failure(path, &error))?;
        let held_back = file.stream_position().is_err().then(Cursor::default);
        let mut recorder = Self { path: path.to_owned(), file, held_back, ticks: 0 };
        recorder.write(SeekFrom::Start(0), &(Self::length_lines(0.0) + head))?;
        Ok(recorder)
    }

    /// Adds a tick and its input, before it is played, so that the tick that crashes is in the file.
    pub fn add_tick(&mut self, events: &[(u32, RawInput)]) -> Result<(), FileError> {
        let time = self.ticks as f64 / RATE;
        if time >= LONGEST {
            return Ok(());
        }
        self.ticks += 1;
        let entry = |&(index, event): &(u32, RawInput)| {
            let player = if index > 0 { format!("player = {}\n", index + 1) } else { String::new() };
            format!("\n[[at]]\ntime = {time}\n{player}{}\n", line(event))
        };
        let entries: String = events.iter().filter(|event| !matches!(event.1, RawInput::Text(_))).map(entry).collect();
        self.write(SeekFrom::End(0), &entries)?;
        self.write(SeekFrom::Start(0), &Self::length_lines(self.ticks as f64 / RATE))
    }

    /// Call it when play ends.
    pub fn finish(&mut self) -> Result<(), FileError> {
        let Some(whole) = &mut self.held_back else { return Ok(()) };
        self.file.write_all(&std::mem::take(whole).into_inner()).map_err(|error| failure(&self.path, &error))
    }

    fn write(&mut self, place: SeekFrom, text: &str) -> Result<(), FileError> {
        let written = match &mut self.held_back {
            Some(memory) => write_at(memory, place, text),
            None => write_at(&mut self.file, place, text),
        };
        written.map_err(|error| failure(&self.path, &error))
    }

    /// Always the same length, so that they can be written over in place.
    fn length_lines(seconds: f64) -> String {
        format!("{FIRST_LINE}\nseconds = {seconds:<16.9}\n")
    }
}

fn write_at(output: &mut (impl Seek + Write), place: SeekFrom, text: &str) -> io::Result<()> {
    output.seek(place)?;
    output.write_all(text.as_bytes())
}

fn failure(path: &Path, error: &io::Error) -> FileError {
    FileError::new(
        path,
        format!(
            "the recording cannot be written: {error}. Give `--record` a path in a folder that exists and has room."
        ),
    )
}

fn line(event: RawInput) -> String {
    let pair = |key: &str, pair: Vec2| format!("{key} = [{}, {}]", pair.x, pair.y);
    match event {
        RawInput::Press(key) => format!("press = \"{key}\""),
        RawInput::Release(key) => format!("release = \"{key}\""),
        RawInput::Analog(Key::PadLeftTrigger, value) => format!("left_trigger = {value}"),
        RawInput::Analog(_, value) => format!("right_trigger = {value}"),
        RawInput::Stick(Stick::Left, tilt) => pair("left_stick", tilt),
        RawInput::Stick(Stick::Right, tilt) => pair("right_stick", tilt),
        RawInput::Motion(counts) => pair("motion", counts),
        RawInput::Mouse(counts) => pair("mouse", counts),
        RawInput::Pointer(pixel) => pair("pointer", pixel),
        RawInput::Screen(size) => pair("screen", size.map(|side| side.max(1.0))),
        RawInput::Wheel(notches) => format!("wheel = {notches}"),
        RawInput::Focus(has_focus) => format!("focus = {has_focus}"),
        RawInput::PadUnplugged => "pad = false".to_owned(),
        RawInput::PadPlugged => "pad = true".to_owned(),
        RawInput::Touch(finger, pixel) => format!("touch = [{finger}, {}, {}]", pixel.x, pixel.y),
        RawInput::Lift(finger) => format!("lift = {finger}"),
        RawInput::Text(_) => String::new(),
    }
}
