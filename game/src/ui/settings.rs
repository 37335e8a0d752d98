use crate::{
    files::{plain_name, read_text, replace_file, FileError, LineError, Table},
    input::{Bindings, Look},
};
use smart_default::SmartDefault;
use std::{ops::RangeInclusive, path::PathBuf};
use strum_macros::{Display, EnumString, VariantArray};

pub(super) const SENSITIVITY: RangeInclusive<f64> = 0.01..=5.0;
pub(super) const FIELD_OF_VIEW: RangeInclusive<f64> = 40.0..=120.0;

#[derive(Clone, Copy, Debug, Default, Display, EnumString, PartialEq, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Quality {
    /// Low where the picture is drawn without a graphics card, else high.
    #[default]
    Auto,
    Low,
    Medium,
    High,
}

/// What a player has chosen.
#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub(crate) struct Settings {
    pub look: Look,
    /// For a camera whose own is 75°. Others are widened or narrowed in step.
    #[default(75.0)]
    pub field_of_view: f32,
    #[default(1.0)]
    pub volume: f32,
    #[default(0.2)]
    pub dead_zone: f32,
    #[default(0.1)]
    pub trigger_dead_zone: f32,
    pub quality: Quality,
    pub full_screen: bool,
    pub bindings: Bindings,
}

impl Settings {
    /// How many times wider than a camera's own the player wants their view.
    pub fn widening(&self) -> f32 {
        let half_height = |degrees: f32| (degrees.to_radians() / 2.0).tan();
        half_height(self.field_of_view) / half_height(Self::default().field_of_view)
    }

    pub fn read(table: &Table) -> Result<Self, LineError> {
        table.allow(&[
            "sensitivity",
            "stick_speed",
            "invert",
            "field_of_view",
            "volume",
            "dead_zone",
            "trigger_dead_zone",
            "quality",
            "full_screen",
            "actions",
            "pawns",
        ])?;
        let mut settings = Self::default();
        for (name, range, value) in [
            ("sensitivity", SENSITIVITY, &mut settings.look.degrees_per_count),
            ("stick_speed", 1.0..=10000.0, &mut settings.look.stick_degrees_per_second),
            ("field_of_view", FIELD_OF_VIEW, &mut settings.field_of_view),
            ("volume", 0.0..=1.0, &mut settings.volume),
            ("dead_zone", 0.0..=0.9, &mut settings.dead_zone),
            ("trigger_dead_zone", 0.0..=0.45, &mut settings.trigger_dead_zone),
        ] {
            *value = table.read(name, |entry| entry.number(range))?.map_or(*value, |number| number as f32);
        }
        for (name, value) in [("invert", &mut settings.look.invert), ("full_screen", &mut settings.full_screen)] {
            *value = table.read(name, |entry| entry.flag())?.unwrap_or(*value);
        }
        let quality = table.read("quality", |entry| {
            plain_name(entry.text()?)
                .parse()
                .map_err(|_| entry.error("must be \"auto\", \"low\", \"medium\" or \"high\"."))
        });
        settings.quality = quality?.unwrap_or_default();
        let mut faults = Vec::new();
        settings.bindings.read_actions(table, None, &mut faults);
        faults.into_iter().next().map_or(Ok(settings), Err)
    }

    /// With `prefix` before the names of its tables.
    pub fn to_toml(&self, prefix: &str) -> String {
        let Self { look, field_of_view, volume, dead_zone, trigger_dead_zone, quality, full_screen, bindings } = self;
        let Look { degrees_per_count, stick_degrees_per_second, invert } = look;
        format!(
            "sensitivity = {degrees_per_count}\nstick_speed = {stick_degrees_per_second}\ninvert = {invert}\n\
             field_of_view = {field_of_view}\nvolume = {volume}\ndead_zone = {dead_zone}\n\
             trigger_dead_zone = {trigger_dead_zone}\nquality = \"{quality}\"\nfull_screen = {full_screen}\n{}",
            bindings.to_toml(prefix)
        )
    }
}

/// Where a player's settings are kept. The default keeps them nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct SettingsFile(pub Option<PathBuf>);

impl SettingsFile {
    /// `settings.toml` in the platform's config folder for `game`.
    pub fn of_game(game: &str) -> Self {
        Self(directories::ProjectDirs::from("", "", game).map(|folders| folders.config_dir().join("settings.toml")))
    }

    /// A damaged file is set aside. If it cannot be, nothing is saved, so that it is never overwritten.
    pub fn load(&mut self) -> Result<Settings, String> {
        let Some(path) = self.0.clone().filter(|path| path.is_file()) else { return Ok(Settings::default()) };
        let parse = |text: String| {
            Table::parse(&text).and_then(|table| Settings::read(&table)).map_err(|error| error.in_file(&path))
        };
        read_text(&path).and_then(parse).map_err(|error: FileError| {
            let mut names = (1..1000).map(|number| path.with_file_name(format!("settings.damaged-{number}.toml")));
            match names.find(|name| !name.exists()).filter(|name| std::fs::rename(&path, name).is_ok()) {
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

    pub fn save(&self, settings: &Settings) -> std::io::Result<()> {
        self.0.as_ref().map_or(Ok(()), |path| replace_file(path, settings.to_toml("").as_bytes()))
    }
}
