//! A level as its designer placed it, and one that is ready to be played.

use super::{
    format::Resumption,
    keys::{Key, Keys},
    renumbering::renumber,
};
use crate::{
    engine::*,
    level::{add_light_if_dark, copy_whole, inherit_all_script_fields, Level},
};
use fyrox::fxhash::FxHashSet;

/// What a saved game is the difference from. Its nodes have the handles of those in play.
pub(crate) struct Placed(pub(super) Graph);

pub(crate) struct Prepared {
    pub level: Level,
    pub placed: Placed,
    /// If it is a saved game.
    pub resumption: Option<Resumption>,
    pub has_arrivals: bool,
}

impl Prepared {
    /// To be played from its beginning.
    pub fn new(mut level: Level) -> Self {
        complete(&mut level);
        Self { placed: Placed(copy_whole(&mut level.scene.graph)), level, resumption: None, has_arrivals: false }
    }
}

impl Placed {
    #[cfg(feature = "net")]
    pub fn graph(&self) -> &Graph {
        &self.0
    }

    /// From the level's file, opened again, for a scene that has been in play since before a hot reload.
    pub fn again(mut level: Level, in_play: &Graph) -> Self {
        complete(&mut level);
        let keys = Keys::of(in_play);
        let (handles, wanted): (Vec<Handle<Node>>, Vec<Key>) =
            in_play.pair_iter().map(|(it, _)| (it, keys.key(it))).unzip();
        let found = Keys::of(&level.scene.graph).find(&wanted.iter().collect::<Vec<&Key>>());
        let moves = found.into_iter().zip(&handles).filter_map(|(found, &handle)| Some((found?, handle))).collect();
        renumber(&mut level.scene.graph, moves, &handles, &FxHashSet::default());
        Self(copy_whole(&mut level.scene.graph))
    }
}

/// Does what play would do to it at once, so that this counts as no change.
pub(super) fn complete(level: &mut Level) {
    add_light_if_dark(&mut level.scene);
    inherit_all_script_fields(&mut level.scene.graph);
}
