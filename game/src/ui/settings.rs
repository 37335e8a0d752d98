use crate::{
    files::{plain_name, LineError, Table},
    input::{Action, Bindings, Look},
};
use smart_default::SmartDefault;
use std::ops::RangeInclusive;
use strum_macros::{Display, EnumString, VariantArray};

pub(super) const SENSITIVITY: RangeInclusive<f64> = 0.01..=5.0;
pub(super) const FIELD_OF_VIEW: RangeInclusive<f64> = 40.0..=120.0;
pub(super) const SHAKE: RangeInclusive<f64> = 0.0..=2.0;

/// An action that a player may toggle instead of hold.
pub(super) struct Toggle {
    pub action: Action,
    pub key: &'static str,
    pub label: &'static str,
}

pub(super) const TOGGLES: [Toggle; 3] = [
    Toggle { action: Action::CROUCH, key: "toggle_crouch", label: "Crouching" },
    Toggle { action: Action::SPRINT, key: "toggle_sprint", label: "Sprinting" },
    Toggle { action: Action::AIM, key: "toggle_aim", label: "Aiming" },
];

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
    #[default(1.0)]
    pub shake: f32,
    /// Whether each of `TOGGLES` is one.
    pub(super) toggles: [bool; TOGGLES.len()],
    pub quality: Quality,
    pub full_screen: bool,
    /// How two players share the window.
    pub side_by_side: bool,
    /// What others call the player over a network, and the server that they last named.
    pub(super) name: String,
    pub(super) address: String,
    pub show_connection: bool,
    pub bindings: Bindings,
}

impl Settings {
    /// How many times wider than a camera's own the player wants their view.
    pub fn widening(&self) -> f32 {
        let half_height = |degrees: f32| (degrees.to_radians() / 2.0).tan();
        half_height(self.field_of_view) / half_height(Self::default().field_of_view)
    }

    pub fn toggled_actions(&self) -> impl Iterator<Item = Action> {
        TOGGLES.into_iter().zip(self.toggles).filter_map(|(toggle, is_on)| is_on.then_some(toggle.action))
    }

    /// With what is the machine's taken from `other`.
    pub fn beside(&self, other: &Self) -> Self {
        let Self { volume, quality, full_screen, side_by_side, name, address, show_connection, .. } = other.clone();
        Self { volume, quality, full_screen, side_by_side, name, address, show_connection, ..self.clone() }
    }

    /// The caller says which keys the table may have.
    pub(super) fn read(table: &Table) -> Result<Self, LineError> {
        let mut settings = Self::default();
        for (name, range, value) in [
            ("sensitivity", SENSITIVITY, &mut settings.look.degrees_per_count),
            ("stick_speed", 1.0..=10000.0, &mut settings.look.stick_degrees_per_second),
            ("field_of_view", FIELD_OF_VIEW, &mut settings.field_of_view),
            ("shake", SHAKE, &mut settings.shake),
            ("volume", 0.0..=1.0, &mut settings.volume),
            ("dead_zone", 0.0..=0.9, &mut settings.dead_zone),
            ("trigger_dead_zone", 0.0..=0.45, &mut settings.trigger_dead_zone),
        ] {
            *value = table.read(name, |entry| entry.number(range))?.map_or(*value, |number| number as f32);
        }
        for (name, value) in [
            ("invert", &mut settings.look.invert),
            ("full_screen", &mut settings.full_screen),
            ("side_by_side", &mut settings.side_by_side),
            ("show_connection", &mut settings.show_connection),
        ] {
            *value = table.read(name, |entry| entry.flag())?.unwrap_or(*value);
        }
        for (name, value) in [("name", &mut settings.name), ("address", &mut settings.address)] {
            table.read(name, |entry| entry.text())?.unwrap_or_default().clone_into(value);
        }
        for (toggle, is_on) in TOGGLES.iter().zip(&mut settings.toggles) {
            *is_on = table.read(toggle.key, |entry| entry.flag())?.unwrap_or_default();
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

    /// The keys of the machine's, which come before any table.
    pub(super) fn machine_toml(&self) -> String {
        let Self { volume, quality, full_screen, side_by_side, show_connection, .. } = self;
        let [name, address] = [&self.name, &self.address].map(|text| serde_json::Value::from(&**text));
        format!(
            "volume = {volume}\nquality = \"{quality}\"\nfull_screen = {full_screen}\nside_by_side = {side_by_side}\n\
             name = {name}\naddress = {address}\nshow_connection = {show_connection}\n"
        )
    }

    /// The player's own, with `prefix` before the names of its tables.
    pub(super) fn own_toml(&self, prefix: &str) -> String {
        let Self { look, field_of_view, dead_zone, trigger_dead_zone, shake, bindings, .. } = self;
        let toggles = TOGGLES.iter().zip(self.toggles).map(|(toggle, is_on)| format!("{} = {is_on}\n", toggle.key));
        let Look { degrees_per_count, stick_degrees_per_second, invert } = look;
        format!(
            "sensitivity = {degrees_per_count}\nstick_speed = {stick_degrees_per_second}\ninvert = {invert}\n\
             field_of_view = {field_of_view}\ndead_zone = {dead_zone}\ntrigger_dead_zone = {trigger_dead_zone}\n\
             shake = {shake}\n{}{}",
            toggles.collect::<String>(),
            bindings.to_toml(prefix)
        )
    }
}
