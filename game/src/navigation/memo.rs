use super::{grid::Key, Gauge, Request};
use crate::engine::*;

/// What a saved game keeps of path finding. With the same tiles baked and the same searches begun, answers come as
/// soon as they would have.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Memo {
    pub(super) meshes: Vec<MeshMemo>,
    pub(super) searches: Vec<SearchMemo>,
    pub(super) resting: Vec<Handle<Node>>,
    pub(super) version: u32,
    pub(super) debt: f32,
    pub(super) until_survey: f32,
    pub(super) wanted_for: f32,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct MeshMemo {
    pub gauge: Gauge,
    /// As JSON: the file would give each number of a list a name of its own.
    pub keys: String,
    /// For each of those, whether it has yet to be checked against the level as it is.
    pub doubted: String,
}

#[derive(Clone, Debug, Default, Visit)]
pub(super) struct SearchMemo {
    pub asker: Handle<Node>,
    pub request: Request,
}

impl MeshMemo {
    /// No more of a mesh is baked as a game loads.
    pub const MOST_TILES: usize = 256;

    pub fn doubted(&self) -> impl Iterator<Item = Key> + '_ {
        self.keys().zip(self.doubted.chars()).filter_map(|(key, mark)| (mark == '?').then_some(key))
    }

    /// Without any that a damaged file has put beyond all reach.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let all = serde_json::from_str::<Vec<Key>>(&self.keys).unwrap_or_default().into_iter();
        all.filter(|key| key.iter().all(|place| place.unsigned_abs() < 1 << 20)).take(Self::MOST_TILES)
    }
}
