//! What a script may ask of levels and saved games.

use super::{Destination, Errand, Slot, Tick};
use std::path::{Path, PathBuf};

/// Each of these is done once the tick is over, and a `Concluded` tells how it went.
impl Tick<'_> {
    /// Takes the players to a level, with their health and belongings. If it cannot be opened, they stay.
    pub fn open_level(&mut self, destination: impl Into<Destination>) {
        self.ask(Errand::Open(destination.into()));
    }

    /// Saves the game under this name, which may hold letters, digits, spaces, `-` and `_`. The keys use "quick".
    pub fn save_game(&mut self, name: &str) {
        self.ask(Errand::Save(Slot::Named(name.to_owned())));
    }

    /// Loads the saved game of this name. If it cannot be loaded, play goes on.
    pub fn load_game(&mut self, name: &str) {
        self.ask(Errand::Load(Slot::Named(name.to_owned())));
    }

    /// The file of the level in play, if the kit has opened it.
    pub fn level(&self) -> Option<&Path> {
        self.shared.whereabouts.level.as_deref()
    }

    /// The file that [`Self::open_level`] would take `level` for, if there is one.
    pub fn find_level(&self, level: impl AsRef<Path>) -> Option<PathBuf> {
        self.shared.whereabouts.finder.as_ref()?(level.as_ref())
    }

    /// Whether the players came into this level from another.
    pub fn has_arrivals(&self) -> bool {
        self.shared.whereabouts.has_arrivals
    }

    pub(crate) fn ask(&mut self, errand: Errand) {
        if self.has_authority() && self.shared.errands.last() != Some(&errand) {
            self.shared.errands.push(errand);
        }
    }
}
