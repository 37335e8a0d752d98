//! What can take the player's place, or look over their shoulder: a playtest and a recording.

use crate::{
    camera::Viewport,
    control::{Cursor, View},
    engine::*,
    files::FileError,
    input::RawInput,
    level::{Level, Loaders, Project},
    math::Vec2,
    player::LocalPlayers,
    script::{Shared, Tick},
    ui::HouseSettings,
};
use std::{
    any::Any,
    path::{Path, PathBuf},
};

/// A run that is laid down beforehand, and so must be the same every time.
pub(crate) trait Scenario: Any + Send {
    fn staging(&self) -> Staging<'_>;

    /// The file that its scene begins from, if any.
    fn level(&self, project: &Project) -> Option<PathBuf>;

    /// The level to play.
    fn set_scene(&mut self, loaders: Loaders) -> Result<Level, FileError>;

    /// Whether a server that it joins plays the same scenario.
    fn is_staged_like_server(&self) -> bool;

    /// Gives the cues of the tick that is about to start. Returns false if it has asked for an errand, and must be
    /// called again once that is done.
    fn cue(&mut self, tick: &mut Tick, players: &mut LocalPlayers) -> Result<bool, FileError>;

    /// Play has gone on to another scene, which `is_staged` if it has come from [`Self::set_scene`].
    fn follow_into(&mut self, graph: &Graph, is_staged: bool);

    /// Looks at the scene as it starts, and after each tick. Returns whether the run is over.
    fn observe(&mut self, graph: &Graph, shared: &mut Shared, players: &[PlayerState]) -> Result<bool, FileError>;

    /// Call it when the run ends, early or not.
    fn finish(&mut self) -> Result<(), FileError>;

    /// The expectations that have failed so far.
    fn failures(&self) -> Vec<FileError>;
}

/// What a scenario is played with.
pub(crate) struct Staging<'a> {
    /// Ticks a second.
    pub rate: f32,
    pub screen: Vec2,
    pub players: usize,
    pub settings: &'a HouseSettings,
    pub file: &'a Path,
    /// Where it looks for levels.
    pub folder: &'a Path,
}

/// How things stand with a player.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlayerState {
    pub index: u32,
    pub viewport: Viewport,
    pub pawn: Handle<Node>,
    pub cursor: Cursor,
    pub view: View,
}

/// Keeps the players' input.
pub(crate) trait InputLog: Send {
    fn begin(&mut self, level: Option<&Path>, players: usize, settings: &HouseSettings) -> Result<(), FileError>;

    /// Call it before the tick is played. Each event comes with its player's index.
    fn add_tick(&mut self, events: &[(u32, RawInput)]) -> Result<(), FileError>;

    fn finish(&mut self) -> Result<(), FileError>;
}
