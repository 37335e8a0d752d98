//! The menu's page for hosting and joining.

use super::Settings;
use crate::{
    control::LONGEST_NAME,
    input::Situation,
    script::{Plan, Venue},
};

/// In letters.
const LONGEST_TEXT: usize = 100;
const BACKSPACE: char = '\u{8}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LobbyRow {
    Name,
    Address,
    Password,
    Host,
    Join,
    /// By their place in the company.
    Player(usize),
    Leave,
    Connection,
}

/// What it keeps beside the settings. The password is never saved.
#[derive(Debug, Default)]
pub(crate) struct Lobby {
    password: String,
    pub(super) is_typing: bool,
}

impl Lobby {
    pub(super) fn rows(situation: &Situation) -> Vec<LobbyRow> {
        use LobbyRow::*;
        match &situation.company {
            None => vec![Name, Address, Password, Host, Join, Connection],
            Some(company) => [Leave, Connection].into_iter().chain((0..company.len()).map(Player)).collect(),
        }
    }

    /// Its label, and its text if it has one to type.
    pub(super) fn describe(
        &self,
        row: LobbyRow,
        situation: &Situation,
        settings: &Settings,
    ) -> (String, Option<String>) {
        let (label, text) = match row {
            LobbyRow::Name => ("Your name", Some(settings.name.clone())),
            LobbyRow::Address => ("Address", Some(settings.address.clone())),
            LobbyRow::Password => ("Password", Some("*".repeat(self.password.chars().count()))),
            LobbyRow::Host => return (format!("Host on port {}", port_in(&settings.address)), None),
            LobbyRow::Join => ("Join that address", None),
            LobbyRow::Player(place) => (situation.company.iter().flatten().nth(place).map_or("", String::as_str), None),
            LobbyRow::Leave => ("Play alone", None),
            LobbyRow::Connection => (if settings.show_connection { "Hide the ping" } else { "Show the ping" }, None),
        };
        (label.to_owned(), text)
    }

    pub(super) fn type_in(&mut self, row: LobbyRow, letter: char, settings: &mut Settings) {
        let (text, longest) = match row {
            LobbyRow::Name => (&mut settings.name, LONGEST_NAME),
            LobbyRow::Address => (&mut settings.address, LONGEST_TEXT),
            _ => (&mut self.password, LONGEST_TEXT),
        };
        // The space that chose the row is typed too.
        let is_stray = letter.is_control() || (letter == ' ' && text.is_empty());
        if letter == BACKSPACE {
            text.pop();
        } else if !is_stray && text.chars().count() < longest {
            text.push(letter);
        }
    }

    /// What choosing a row asks of the network.
    pub fn plan(&self, row: LobbyRow, settings: &Settings) -> Plan {
        let at = |address: &str| Venue::new(address).with_name(&settings.name).with_password(&self.password);
        match row {
            LobbyRow::Host => Plan::Host(at(&port_in(&settings.address).to_string())),
            LobbyRow::Join => Plan::Join(at(&settings.address)),
            _ => Plan::Alone,
        }
    }
}

fn port_in(address: &str) -> u16 {
    address.trim().rsplit(':').next().and_then(|port| port.parse().ok()).unwrap_or(Venue::PORT)
}
