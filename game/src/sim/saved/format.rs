//! What a saved game holds. Users keep these: rename no field, and add a variant only at the end.

use super::{keys::Key, values::Value};
use crate::{
    engine::*,
    math::{Pose, Vec3},
    script::{Clock, HudBoard, KeptMessage, Signals},
};
use fyrox::core::visitor::BinaryBlob;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedGame {
    /// The project's name for the level's file. Empty for a scene that began with nothing in it.
    pub level: String,
    /// Whether a playtest had added its boxes and spawns to that.
    pub is_staged: bool,
    pub(super) nodes: Nodes,
    /// If play has changed it.
    pub(super) gravity: Option<Vec3>,
    pub(super) resumption: Resumption,
}

/// What the simulation holds beside its nodes.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Resumption {
    pub clock: Clock,
    pub first_controller: Handle<Node>,
    pub undelivered: Vec<KeptMessage>,
    pub signals: Signals,
    pub hud: HudBoard,
    #[cfg(feature = "ai")]
    pub paths: Option<crate::navigation::Memo>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::sim) struct Nodes {
    /// An instance's root comes before the rest of it.
    pub(super) entries: Vec<Entry>,
    /// Handles that state holds, of nodes that are gone or left out. No other node may get one.
    pub(super) spent: Vec<Handle<Node>>,
}

/// A node that play has added, changed or removed, or that such a one refers to.
#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Entry {
    pub handle: Handle<Node>,
    pub origin: Origin,
    pub is_removed: bool,
    pub changes: Changes,
}

/// How to come by the node as it was before play changed it.
#[derive(Debug, SmartDefault, Visit)]
pub(super) enum Origin {
    #[default]
    Level(Key),
    /// The root of an instance of the prefab with this UUID, or else this path.
    Instance(Uuid, String),
    /// In the instance with this root, the node that has this handle in the prefab.
    Within(Handle<Node>, Handle<Node>),
    /// Code has made it, and this is all of it.
    Made(Blob),
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Changes {
    pub parent: Option<Handle<Node>>,
    pub name: Option<String>,
    /// In its parent's frame.
    pub pose: Option<Pose>,
    pub scale: Option<Vec3>,
    pub settings: Vec<ChangedSetting>,
    pub clips: Vec<ClipState>,
    pub scripts: Vec<ChangedScript>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        let Self { parent, name, pose, scale, settings, clips, scripts } = self;
        let has_placing = parent.is_some() || name.is_some() || pose.is_some() || scale.is_some();
        !has_placing && settings.is_empty() && clips.is_empty() && scripts.is_empty()
    }
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct ChangedSetting {
    pub path: String,
    pub value: Value,
}

/// Of an Animation Player.
#[derive(Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct ClipState {
    pub name: String,
    pub time: f32,
    pub speed: f32,
    pub is_enabled: bool,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct ChangedScript {
    pub kind: Uuid,
    /// How many of its kind come before it on the node.
    pub place: u32,
    /// `None` if it has been removed.
    pub patch: Option<Blob>,
}

/// In the engine's binary format.
#[derive(Debug, Default)]
pub(super) struct Blob(pub Vec<u8>);

impl Visit for Blob {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        BinaryBlob { vec: &mut self.0 }.visit(name, visitor)
    }
}
