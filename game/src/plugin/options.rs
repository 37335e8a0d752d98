use crate::{control::MOST_PLAYERS, engine::*, level::Project, script::Kinds, sim::Unannounced};
use std::path::PathBuf;

/// What a game, the command line or a test has chosen before play.
#[derive(Clone, Debug, SmartDefault)]
pub(crate) struct Options {
    pub kinds: Kinds,
    #[default("Pawnkit".to_owned())]
    pub title: String,
    #[default(true)]
    pub has_hud: bool,
    #[default(true)]
    pub has_menu: bool,
    #[default(true)]
    pub is_presented: bool,
    #[default(true)]
    pub has_limiter: bool,
    /// How many begin the game.
    #[default(1)]
    pub players: usize,
    #[default(MOST_PLAYERS)]
    pub most_players: usize,
    pub allows_joining: bool,
    #[default(64)]
    pub most_clients: usize,
    pub has_network_menu: bool,
    /// The command line has asked to host or to join, so the run ends if that fails, and a server prints its address.
    pub is_network_required: bool,
    /// `None` leaves loading to the game.
    pub level: Option<PathBuf>,
    /// The level was asked for by name, so it is an error, not a fault, if it cannot be used.
    pub is_level_required: bool,
    pub project: Option<Project>,
    /// There is no window, and the player's own settings are left alone.
    pub is_headless: bool,
    /// A long tick is meant, and is no stall.
    pub has_steady_ticks: bool,
    pub keeps_journal: bool,
    /// The kit has started the engine itself, and no other plugin is in it.
    pub is_only_plugin: bool,
    pub are_changes_announced: bool,
}

impl Options {
    pub fn unannounced(&self) -> Unannounced {
        match (self.are_changes_announced, self.is_only_plugin) {
            (true, _) => Unannounced::Nothing,
            (false, true) => Unannounced::Scripts,
            (false, false) => Unannounced::Anything,
        }
    }

    /// The error is a cause and its cure.
    pub fn check_players(&self, count: usize) -> Result<(), String> {
        let most = self.most_players;
        if !(1..=MOST_PLAYERS).contains(&most) {
            return Err(format!("`with_most_players` is given {most}. Give it 1 to {MOST_PLAYERS}."));
        }
        let cause = || format!("{count} players cannot play this game on one screen. Ask for 1 to {most}.");
        (1..=most).contains(&count).then_some(()).ok_or_else(cause)
    }
}
