use super::SceneIndex;
use crate::{
    engine::*,
    script::{Clock, Tick},
};
use fyrox::engine::SerializationContext;

/// What the simulation keeps of a scene across a hot reload, beside what its scripts do.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Progress {
    pub clock: Clock,
    /// The first player's controller.
    pub first_controller: Handle<Node>,
    pub has_begun: bool,
}

/// What may change a node without telling the kit. If anything may, each tick looks at them all.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Unannounced {
    Nothing,
    /// The game's own, if the scene has any.
    Scripts,
    /// Another plugin, which the kit cannot see.
    Anything,
}

/// One scene in play, for the length of one call from the engine.
pub(crate) struct Simulation<'a> {
    pub tick: Tick<'a>,
    pub index: &'a mut SceneIndex,
    pub first_controller: &'a mut Handle<Node>,
    /// The scripts that the engine can make.
    pub constructors: &'a SerializationContext,
    /// Whether a scene with no pawn is given one. A game that loads its own levels may have such scenes.
    pub needs_pawn: bool,
    pub unannounced: Unannounced,
}
