//! Keeping the player where they were, while a saved level starts again.

use crate::{
    control::{pawn_at, Bearing, PlayerController},
    engine::*,
    level::{add_travel_pawn, instantiate, PlayerStart},
    math::Pose,
    nodes,
    pawns::{FixedCamera, Orbit, Travel},
    sim::Simulation,
};
use fyrox::{resource::model::ModelResource, scene::base::SceneNodeId};

/// All that is kept of the player's pawn.
pub(crate) struct KeptPawn {
    origin: Origin,
    bearing: Bearing,
    /// An orbit camera's distance is part of the view.
    orbit: Option<Orbit>,
    has_zoom: bool,
}

/// How to come by the same pawn in the new scene.
enum Origin {
    Level(Identity),
    /// Play added this prefab, with the pawn at this node of it and its reset point here.
    Prefab(ModelResource, Handle<Node>, Pose),
    Travel,
}

/// Neither tells alone: a pawn can be renamed, and instances that a program has saved share their prefab's id.
struct Identity {
    id: SceneNodeId,
    name: String,
    /// How many pawns come before it, and how many of those have its name.
    place: usize,
    namesakes: usize,
}

pub(super) fn pawns_in(graph: &Graph) -> Vec<Handle<Node>> {
    nodes::in_tree_order(graph, graph.get_root()).filter(|&node| pawn_at(graph, node).is_some()).collect()
}

impl KeptPawn {
    pub fn take(sim: &mut Simulation, level_pawns: &[Handle<Node>]) -> Option<Self> {
        let graph = &mut sim.tick.scene.graph;
        let pawn = graph.try_get_script_of::<PlayerController>(*sim.first_controller).ok()?.pawn();
        Some(Self {
            bearing: Bearing::of(graph, pawn)?,
            origin: Origin::of(graph, pawn, level_pawns)?,
            has_zoom: graph[pawn].has_script::<FixedCamera>(),
            orbit: graph[pawn].try_get_script_mut::<Orbit>().map(std::mem::take),
        })
    }

    pub fn give(self, sim: &mut Simulation, level_pawns: &[Handle<Node>]) -> Option<()> {
        let pawn = self.origin.find_or_add(sim, level_pawns)?;
        // A start has given the player another meanwhile.
        let given = sim.tick.graph().try_get_script_of::<PlayerController>(*sim.first_controller).ok()?.pawn();
        if given != pawn && !level_pawns.contains(&given) && sim.tick.all::<PlayerStart>().next().is_some() {
            sim.tick.scene.graph.remove_nodes(&[given]);
        }
        sim.absorb_changes(false);
        sim.tick.with_script(*sim.first_controller, |player: &mut PlayerController, tick| player.take(tick, pawn));
        sim.begin(false);
        let graph = &mut sim.tick.scene.graph;
        self.bearing.give_to(graph, pawn);
        if self.has_zoom {
            self.bearing.give_zoom_to(graph, pawn);
        }
        if let Some((new, old)) = graph.try_get_script_of_mut::<Orbit>(pawn).ok().zip(self.orbit) {
            new.take_vantage_of(&old);
        }
        sim.tick.with_script(*sim.first_controller, |player: &mut PlayerController, tick| player.cut_to(tick, pawn))
    }
}

impl Origin {
    fn of(graph: &Graph, pawn: Handle<Node>, level_pawns: &[Handle<Node>]) -> Option<Self> {
        if level_pawns.contains(&pawn) {
            return Some(Self::Level(Identity::of(graph, pawn, level_pawns)));
        }
        let node = &graph[pawn];
        match node.resource() {
            Some(prefab) => {
                Some(Self::Prefab(prefab, node.original_handle_in_resource(), pawn_at(graph, pawn)?.reset_point()))
            }
            None => node.has_script::<Travel>().then_some(Self::Travel),
        }
    }

    /// `None` if the save took the pawn out of the level.
    fn find_or_add(&self, sim: &mut Simulation, level_pawns: &[Handle<Node>]) -> Option<Handle<Node>> {
        let tick = &mut sim.tick;
        match self {
            Self::Level(identity) => identity.find(tick.graph(), level_pawns),
            Self::Prefab(prefab, original, home) => {
                let root = instantiate(prefab, tick.scene, *home);
                nodes::in_tree_order(tick.graph(), root)
                    .find(|&node| tick.graph()[node].original_handle_in_resource() == *original)
            }
            Self::Travel => {
                let is_given =
                    |pawn: &Handle<Node>| !level_pawns.contains(pawn) && tick.graph()[*pawn].has_script::<Travel>();
                let given = tick.pawns().iter().copied().find(is_given);
                given.or_else(|| Some(add_travel_pawn(&mut tick.scene.graph, &tick.shared.solids, None)))
            }
        }
    }
}

impl Identity {
    fn of(graph: &Graph, pawn: Handle<Node>, level_pawns: &[Handle<Node>]) -> Self {
        let name = graph[pawn].name_owned();
        let earlier = level_pawns.iter().take_while(|&&other| other != pawn);
        let namesakes = earlier.clone().filter(|&&other| nodes::name(graph, other) == name).count();
        Self { id: graph[pawn].instance_id(), name, place: earlier.count(), namesakes }
    }

    fn find(&self, graph: &Graph, level_pawns: &[Handle<Node>]) -> Option<Handle<Node>> {
        let candidates = level_pawns.iter().copied().filter(|&pawn| graph.is_valid_handle(pawn));
        let rated = candidates.map(|pawn| (pawn, self.likeness(&Self::of(graph, pawn, level_pawns))));
        rated
            .filter(|(_, [has_id, has_name, ..])| *has_id || *has_name)
            .rev()
            .max_by_key(|&(_, likeness)| likeness)
            .map(|(pawn, _)| pawn)
    }

    /// The weightiest first.
    fn likeness(&self, other: &Self) -> [bool; 4] {
        let has_name = self.name == other.name;
        [self.id == other.id, has_name, has_name && self.namesakes == other.namesakes, self.place == other.place]
    }
}
