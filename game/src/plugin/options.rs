use crate::{control::MOST_PLAYERS, engine::*, level::Project, script::Kinds};
use std::path::PathBuf;

/// What a game, the command line or a test has chosen before play.
#[derive(Debug, SmartDefault)]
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
    /// How many begin the game.
    #[default(1)]
    pub players: usize,
    #[default(MOST_PLAYERS)]
    pub most_players: usize,
    pub allows_joining: bool,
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
}

impl Options {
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
