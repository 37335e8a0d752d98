//! Keeping the players where they were, while a saved level starts again.

use crate::{
    control::{pawn_at, Bearing, PlayerController},
    engine::*,
    level::{add_travel_pawn, instantiate},
    math::Pose,
    nodes,
    pawns::{FixedCamera, Orbit, Travel},
    sim::Simulation,
};
use fyrox::{resource::model::ModelResource, scene::base::SceneNodeId};

/// All that is kept of a player's pawn.
pub(crate) struct KeptPawn {
    player: Option<u32>,
    was_added: bool,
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
    pub fn take_all(sim: &mut Simulation, level_pawns: &[Handle<Node>]) -> Vec<Self> {
        let controllers: Vec<Handle<Node>> = sim.tick.players().map(|(node, _)| node).collect();
        controllers.into_iter().filter_map(|node| Self::take(&mut sim.tick.scene.graph, node, level_pawns)).collect()
    }

    /// All ask at once, as each may have been given another's pawn meanwhile.
    pub fn give_all(all: Vec<Self>, sim: &mut Simulation, level_pawns: &[Handle<Node>]) {
        let asked: Vec<(Self, [Handle<Node>; 2])> =
            all.into_iter().filter_map(|kept| kept.ask(sim, level_pawns).map(|nodes| (kept, nodes))).collect();
        sim.begin(false);
        asked.into_iter().for_each(|(kept, nodes)| kept.give(sim, nodes));
    }

    fn take(graph: &mut Graph, controller: Handle<Node>, level_pawns: &[Handle<Node>]) -> Option<Self> {
        let controller = graph.try_get_script_of::<PlayerController>(controller).ok()?;
        let pawn = controller.pawn();
        Some(Self {
            player: controller.player(),
            was_added: controller.added_pawn() == pawn,
            bearing: Bearing::of(graph, pawn)?,
            origin: Origin::of(graph, pawn, level_pawns)?,
            has_zoom: graph[pawn].has_script::<FixedCamera>(),
            orbit: graph[pawn].try_get_script_mut::<Orbit>().map(std::mem::take),
        })
    }

    /// Returns the controller, and the pawn that it has asked for.
    fn ask(&self, sim: &mut Simulation, level_pawns: &[Handle<Node>]) -> Option<[Handle<Node>; 2]> {
        let (node, controller) = sim.tick.players().find(|(_, controller)| controller.player() == self.player)?;
        let given = Some(controller.pawn()).filter(|&pawn| sim.tick.graph().is_valid_handle(pawn));
        let pawn = self.origin.find_or_add(sim, level_pawns, given)?;
        let controller = sim.tick.scene.graph.try_get_script_of_mut::<PlayerController>(node).ok()?;
        let stand_in = controller.added_pawn();
        controller.set_added_pawn(if self.was_added { pawn } else { Handle::NONE });
        controller.possess(pawn);
        if stand_in != pawn {
            sim.tick.scene.graph.remove_nodes(&[stand_in]);
        }
        sim.absorb_changes(false);
        Some([node, pawn])
    }

    fn give(self, sim: &mut Simulation, [controller, pawn]: [Handle<Node>; 2]) {
        let graph = &mut sim.tick.scene.graph;
        self.bearing.give_to(graph, pawn);
        if self.has_zoom {
            self.bearing.give_zoom_to(graph, pawn);
        }
        if let Some((new, old)) = graph.try_get_script_of_mut::<Orbit>(pawn).ok().zip(self.orbit) {
            new.take_vantage_of(&old);
        }
        sim.tick.with_script(controller, |player: &mut PlayerController, tick| player.cut_to(tick, pawn));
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
    fn find_or_add(
        &self,
        sim: &mut Simulation,
        level_pawns: &[Handle<Node>],
        given: Option<Handle<Node>>,
    ) -> Option<Handle<Node>> {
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
                given
                    .filter(is_given)
                    .or_else(|| Some(add_travel_pawn(&mut tick.scene.graph, &tick.shared.solids, None)))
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
