use super::Settings;
use crate::{
    control::MOST_PLAYERS,
    files::{LineError, Table},
};

const OWN_KEYS: [&str; 12] = [
    "sensitivity",
    "stick_speed",
    "invert",
    "field_of_view",
    "dead_zone",
    "trigger_dead_zone",
    "shake",
    "toggle_crouch",
    "toggle_sprint",
    "toggle_aim",
    "actions",
    "pawns",
];
const MACHINE_KEYS: [&str; 7] =
    ["volume", "quality", "full_screen", "side_by_side", "name", "address", "show_connection"];
const FURTHER_PLAYERS: [&str; MOST_PLAYERS - 1] = ["player_2", "player_3", "player_4"];

/// Every player's settings. What is the machine's is the same in them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct HouseSettings([Settings; MOST_PLAYERS]);

impl HouseSettings {
    /// `missing` makes those of a player who has no table, from the first player's.
    pub fn read(table: &Table, missing: fn(&Settings) -> Settings) -> Result<Self, LineError> {
        let first = Settings::read(table.allow(&[&OWN_KEYS[..], &MACHINE_KEYS, &FURTHER_PLAYERS].concat())?)?;
        let mut all = Self::default();
        for (name, settings) in FURTHER_PLAYERS.into_iter().zip(&mut all.0[1..]) {
            let own = table.read(name, |entry| Settings::read(entry.table()?.allow(&OWN_KEYS)?))?;
            *settings = own.unwrap_or_else(|| missing(&first));
        }
        all.change(0, &first);
        Ok(all)
    }

    /// `player` counts from 0.
    pub fn of(&self, player: u32) -> &Settings {
        &self.0[player as usize]
    }

    /// For a machine that this player has alone. Beyond the fourth, all have the first's.
    pub fn put_first(&mut self, player: usize) {
        self.0.swap(0, if player < MOST_PLAYERS { player } else { 0 });
    }

    pub fn change(&mut self, player: u32, settings: &Settings) {
        self.0[player as usize] = settings.clone();
        self.0 = self.0.each_ref().map(|own| own.beside(settings));
    }

    /// With `prefix` before the names of its tables, and none for a player whose settings are `usual`.
    pub fn to_toml(&self, prefix: &str, usual: &Settings) -> String {
        let [first, further @ ..] = &self.0;
        let mut text = first.machine_toml() + &first.own_toml(prefix);
        for (name, own) in FURTHER_PLAYERS.into_iter().zip(further).filter(|(_, own)| **own != usual.beside(first)) {
            text += &format!("\n[{prefix}{name}]\n{}", own.own_toml(&format!("{prefix}{name}.")));
        }
        text
    }
}
