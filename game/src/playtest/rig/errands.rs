use super::Rig;
use crate::{
    files::FileError,
    script::{Destination, Errand, Slot, Tick},
};
use std::path::Path;

/// Levels and saved games. A failure is told in the game too, and play can go on.
impl Rig {
    /// Does at once what a `Part` could do in its tick, with no node of its own.
    pub fn with_tick<R>(&mut self, action: impl FnOnce(&mut Tick) -> R) -> R {
        self.with_running(|running| {
            running.sim.tick.notice_changes();
            action(&mut running.sim.tick)
        })
    }

    /// Takes the players to a level, as an exit does. The old level's handles mean nothing there.
    pub fn open_level(&mut self, destination: impl Into<Destination>) -> Result<&mut Self, FileError> {
        self.run_errand(Errand::Open(destination.into()))
    }

    /// Saves the game in this file.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<&mut Self, FileError> {
        self.run_errand(Errand::Save(Slot::File(path.as_ref().to_owned())))
    }

    /// Loads a saved game. What has changed in play has the handles that it had when it was saved.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<&mut Self, FileError> {
        self.run_errand(Errand::Load(Slot::File(path.as_ref().to_owned())))
    }

    /// Keeps the games that the keys, the menu and scripts save in this folder. Otherwise they last as long as the rig.
    pub fn keep_saves_in(&mut self, folder: &Path) -> &mut Self {
        self.kit_mut().saves.folder = Some(folder.to_owned());
        self
    }

    /// The file of the level in play, if the kit has opened one.
    pub fn level(&self) -> Option<&Path> {
        self.kit().session.level.as_deref().filter(|_| self.kit().session.plays_own_scene())
    }

    fn run_errand(&mut self, errand: Errand) -> Result<&mut Self, FileError> {
        self.start().with_kit(|kit, mut ctx| kit.run_errand(&mut ctx, errand).and_then(|()| kit.arrive(&mut ctx)))?;
        self.register_scenes();
        Ok(self)
    }
}
