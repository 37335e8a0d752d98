//! What is asked of the game as a whole, and done between two ticks.

use std::path::{Path, PathBuf};

/// A level to open, and how the players come into it. A path turns into one.
///
/// ```
/// use pawnkit::{script::Destination, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.with_tick(|tick| tick.open_level(Destination::new("playground.rgs").afresh()));
/// assert!(rig.tick().level().unwrap().ends_with("playground.rgs"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Destination {
    pub(crate) level: PathBuf,
    pub(crate) start: String,
    pub(crate) is_afresh: bool,
}

impl Destination {
    /// A `.rgs`, `.glb` or `.gltf`: beside the level in play, in the project or in `data/levels`.
    /// An empty path is the level in play.
    pub fn new(level: impl AsRef<Path>) -> Self {
        Self { level: level.as_ref().to_owned(), ..Self::default() }
    }

    /// At the `PlayerStart`, or else the node, of this name.
    pub fn at(self, start: &str) -> Self {
        Self { start: start.trim().to_owned(), ..self }
    }

    /// With no pawn, health or belongings from the level in play, as for a new game.
    pub fn afresh(self) -> Self {
        Self { is_afresh: true, ..self }
    }
}

impl<P: AsRef<Path>> From<P> for Destination {
    fn from(level: P) -> Self {
        Self::new(level)
    }
}

/// Where a saved game is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Slot {
    /// Among the player's own.
    Named(String),
    /// As a playtest or a test names it.
    File(PathBuf),
}

impl Slot {
    /// That of the keys and the menu.
    pub fn quick() -> Self {
        Self::Named("quick".to_owned())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Errand {
    Open(Destination),
    Save(Slot),
    Load(Slot),
}

/// Gives the file that a level's name means, if there is one.
pub(crate) type LevelFinder = Box<dyn Fn(&Path) -> Option<PathBuf> + Send>;

/// Where in the game the scene in play is.
#[derive(Default)]
pub(crate) struct Whereabouts {
    pub level: Option<PathBuf>,
    /// Whether the players came from another level.
    pub has_arrivals: bool,
    /// Whether the kit opened the scene, and so can open it again.
    pub can_save: bool,
    pub finder: Option<LevelFinder>,
}
