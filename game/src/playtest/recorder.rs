//! Saving play as a playtest. The file is whole after every tick, so a crash loses nothing.

use crate::{
    files::{quoted, FileError},
    input::{Key, RawInput, Stick},
    math::Vec2,
    ui::Settings,
};
use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

pub(super) const FIRST_LINE: &str = "# A Pawnkit recording.";
/// A recording stops at the longest playtest, a day.
const LONGEST: f64 = 86_400.0;

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    rate: f64,
    ticks: u64,
}

impl Recorder {
    /// Refuses to overwrite anything but an empty file or an earlier recording.
    pub fn check_path(path: &Path) -> Result<(), FileError> {
        match std::fs::read(path) {
            Ok(old) if !old.is_empty() && !old.starts_with(FIRST_LINE.as_bytes()) => Err(FileError::new(
                path,
                "this file is not a recording, so `--record` will not overwrite it. Give a new name.",
            )),
            _ => Ok(()),
        }
    }

    pub fn create(path: &Path, level: Option<&Path>, rate: f64, settings: &Settings) -> Result<Self, FileError> {
        let level = level.map(|level| format!("level = {}\n", quoted(&level.to_string_lossy()))).unwrap_or_default();
        let head =
            format!("{}{level}rate = {rate}\n\n[settings]\n{}", Self::length_lines(0.0), settings.to_toml("settings."));
        let file = File::create(path).and_then(|mut file| file.write_all(head.as_bytes()).map(|()| file));
        Ok(Self { path: path.to_owned(), file: file.map_err(|error| failure(path, &error))?, rate, ticks: 0 })
    }

    /// Adds a tick and its input, before it is played, so that the tick that crashes is in the file.
    pub fn add_tick(&mut self, events: &[RawInput]) -> Result<(), FileError> {
        let time = self.ticks as f64 / self.rate;
        if time >= LONGEST {
            return Ok(());
        }
        self.ticks += 1;
        let entries: String =
            events.iter().map(|&event| format!("\n[[at]]\ntime = {time}\n{}\n", line(event))).collect();
        let length = Self::length_lines(self.ticks as f64 / self.rate);
        let places = [(SeekFrom::End(0), entries), (SeekFrom::Start(0), length)];
        let written = places
            .iter()
            .try_for_each(|(place, text)| self.file.seek(*place).and_then(|_| self.file.write_all(text.as_bytes())));
        written.map_err(|error| failure(&self.path, &error))
    }

    /// Always the same length, so that they can be written over in place.
    fn length_lines(seconds: f64) -> String {
        format!("{FIRST_LINE}\nseconds = {seconds:<16.9}\n")
    }
}

fn failure(path: &Path, error: &std::io::Error) -> FileError {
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
    }
}
