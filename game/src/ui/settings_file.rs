use super::{HouseSettings, Settings};
use crate::files::{disk, read_text, FileError, Table};
use std::path::PathBuf;

/// Where the players' settings are kept. The default keeps them nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct SettingsFile(pub Option<PathBuf>);

impl SettingsFile {
    /// `settings.toml` in the platform's config folder for `game`.
    pub fn of_game(game: &str) -> Self {
        Self(disk::settings_folder(game).map(|folder| folder.join("settings.toml")))
    }

    /// A damaged file is set aside. If it cannot be, nothing is saved, so that it is never overwritten.
    pub fn load(&mut self) -> Result<HouseSettings, String> {
        let Some(path) = self.0.clone().filter(|path| disk::size_of(path).is_some()) else {
            return Ok(HouseSettings::default());
        };
        let parse = |text: String| {
            Table::parse(&text)
                .and_then(|table| HouseSettings::read(&table, |_| Settings::default()))
                .map_err(|error| error.in_file(&path))
        };
        read_text(&path).and_then(parse).map_err(|error: FileError| {
            let mut names = (1..1000).map(|number| path.with_file_name(format!("settings.damaged-{number}.toml")));
            match names.find(|name| !disk::exists(name)).filter(|name| disk::rename(&path, name).is_ok()) {
                Some(name) => {
                    format!("{error} The game starts on its defaults; the file is kept as {}.", name.display())
                }
                None => {
                    self.0 = None;
                    format!("{error} The game starts on its defaults, and saves no changes until the file is mended.")
                }
            }
        })
    }

    pub fn save(&self, settings: &HouseSettings) -> std::io::Result<()> {
        self.0
            .as_ref()
            .map_or(Ok(()), |path| disk::replace(path, settings.to_toml("", &Settings::default()).as_bytes()))
    }
}
