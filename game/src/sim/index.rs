use super::{movers::Movers, new_scripts::ScriptWatch};
use crate::{
    control::Lineup,
    engine::*,
    level::StaticCollision,
    nodes,
    physics::Physics,
    script::{Kinds, Schedule, Shared},
};
use fyrox::scene::graph::event::GraphEvent;
use std::sync::mpsc::Receiver;

/// What the simulation has found out about its scene, and can find out again after a hot reload.
pub(crate) struct SceneIndex {
    /// A snapshot fits only the index that it was taken with.
    pub identity: Uuid,
    pub schedule: Schedule,
    pub(super) lineup: Lineup,
    pub(super) physics: Physics,
    pub(super) movers: Movers,
    pub(super) changes: Receiver<GraphEvent>,
    pub(super) scripts: ScriptWatch,
    pub(super) has_new_pawn: bool,
    /// Whether the scene was in play before, and has had no tick since it was loaded or hot reloaded.
    pub(super) is_resumed: bool,
    /// The nodes that are gone, but whose scripts the engine has yet to end.
    pub(super) just_removed: Vec<Handle<Node>>,
}

impl SceneIndex {
    pub fn new(graph: &mut Graph, kinds: &Kinds) -> (Self, Shared) {
        graph.update_hierarchical_data();
        StaticCollision::build_all(graph);
        let index = Self {
            identity: Uuid::new_v4(),
            schedule: Schedule::new(kinds),
            lineup: Lineup::default(),
            physics: Physics::default(),
            movers: Movers::default(),
            changes: nodes::comings_and_goings(graph),
            scripts: ScriptWatch::default(),
            has_new_pawn: false,
            is_resumed: false,
            just_removed: Vec::new(),
        };
        let shared = Shared { roster: index.schedule.empty_roster(), ..Shared::default() };
        (index, shared)
    }

    /// The nodes that go about by themselves.
    pub fn movers(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.movers.iter()
    }
}
