//! What the players take with them to another level, and putting them down there.

use super::{
    pawn_kind::{make_mortal, pawn_in, PawnKind},
    saved::{Nodes, Recorder},
    Prepared, Simulation,
};
use crate::{
    collide::Solids,
    control::{add_companion, add_remote, outermost_pawn, pawn_at, pawn_holding, Member, PlayerController},
    engine::*,
    files::nearest,
    input::Device,
    level::{add_controller, put_at_start, Belonging, Level, Loaders, PlayerStart, Room, Spots},
    math::{Pose, UP},
    nodes,
    parts::{Health, Seat},
    script::Tick,
};
use fyrox::{resource::model::ModelResource, scene::Scene};

/// A driver who has arrived waits so many m above the seat for the first tick, clear of the vehicle.
const WAITING_HEIGHT: f32 = 2.0;

/// The players, between two levels.
#[derive(Default)]
pub(crate) struct Party {
    /// The first player first.
    travellers: Vec<Traveller>,
    belongings: Nodes,
    /// Each belonging's own node, with the pawn that it was under, if any.
    owners: Vec<(Handle<Node>, Handle<Node>)>,
}

struct Traveller {
    /// In the level that they have left.
    pawn: Handle<Node>,
    kind: PawnKind,
    name: String,
    health: Option<(Health, f32)>,
    player: u32,
    device: Option<Device>,
    /// If they are at another machine.
    remote: Option<Member>,
    /// Who drives the pawn from its seat.
    driver: Option<Box<Traveller>>,
}

impl Simulation<'_> {
    /// Call it between two ticks. The error is a cause and its cure.
    pub fn party(&mut self) -> Result<Party, String> {
        let graph = self.tick.graph();
        let players = self.tick.players().filter(|(_, player)| pawn_at(graph, player.pawn()).is_some());
        let travellers: Vec<Traveller> = players.map(|(_, player)| Traveller::of_player(&self.tick, player)).collect();
        let is_outermost = |&node: &Handle<Node>| {
            nodes::lineage(graph, node).skip(1).all(|above| !graph[above].has_script::<Belonging>())
        };
        let goes = |&(node, pawn): &(Handle<Node>, Handle<Node>)| {
            node != pawn && (pawn.is_none() || travellers.iter().any(|traveller| traveller.has(pawn)))
        };
        let marked = belongings_in(graph).into_iter().filter(is_outermost);
        let owners: Vec<(Handle<Node>, Handle<Node>)> =
            marked.map(|it| (it, pawn_holding(graph, it))).filter(goes).collect();
        let mut recorder = Recorder::new(self, None);
        owners.iter().try_for_each(|&(node, _)| recorder.record(node))?;
        Ok(Party { travellers, belongings: recorder.finish(Vec::new()), owners })
    }
}

fn belongings_in(graph: &Graph) -> Vec<Handle<Node>> {
    nodes::in_tree_order(graph, graph.get_root())
        .skip(1)
        .filter(|&node| graph[node].has_script::<Belonging>())
        .collect()
}

impl Party {
    /// With no one in it, the level begins as it would by itself. The error is a cause and its cure.
    pub fn arrive(&self, level: Level, start: &str, loaders: Loaders) -> Result<Prepared, String> {
        let loose: Vec<Handle<Node>> = self.owners.iter().map(|&(node, _)| node).collect();
        let mut prepared = self.belongings.over(level, loaders, &loose)?;
        let scene = &mut prepared.level.scene;
        let starts = starts_named(&scene.graph, start)?;
        let newcomer =
            (self.travellers.is_empty() && !start.is_empty()).then(|| Traveller::new(loaders)).transpose()?;
        let mut solids = Solids::of(&scene.graph);
        let mut first_place: Option<Pose> = None;
        for traveller in self.travellers.iter().chain(&newcomer) {
            let pawn = traveller.put_down(scene, (&starts, first_place), &mut solids);
            first_place.get_or_insert(nodes::pose(&scene.graph, pawn));
            self.hand_back(&mut scene.graph, traveller.pawn, pawn);
            if let Some(driver) = &traveller.driver {
                let new = driver.put_in(scene, pawn).unwrap_or(pawn);
                self.hand_back(&mut scene.graph, driver.pawn, new);
            }
        }
        self.hand_back(&mut scene.graph, Handle::NONE, Handle::NONE);
        scene.graph.update_hierarchical_data();
        Ok(Prepared { has_arrivals: true, ..prepared })
    }

    /// Puts what was under the pawn `old` under `new`, in place of what has the same name there.
    fn hand_back(&self, graph: &mut Graph, old: Handle<Node>, new: Handle<Node>) {
        let has_come = |node: Handle<Node>| self.owners.iter().any(|&(belonging, _)| belonging == node);
        for &(belonging, _) in self.owners.iter().filter(|&&(_, owner)| owner == old) {
            let is_replaced = |&other: &Handle<Node>| {
                let is_ours = nodes::lineage(graph, other).any(has_come);
                !is_ours && graph[other].name() == graph[belonging].name() && pawn_holding(graph, other) == new
            };
            let replaced = belongings_in(graph).into_iter().find(is_replaced);
            let parent = replaced.map(|other| graph[other].parent()).or(new.is_some().then_some(new));
            graph.link_nodes(belonging, parent.unwrap_or(graph.get_root()));
            graph.remove_nodes(replaced.as_slice());
        }
    }
}

/// For no name, all the starts. For a name that no start has, the node that has it.
fn starts_named(graph: &Graph, name: &str) -> Result<Vec<Handle<Node>>, String> {
    let all = PlayerStart::all(graph);
    if name.is_empty() {
        return Ok(all);
    }
    let is_named = |&node: &Handle<Node>| graph[node].name().trim().to_lowercase() == name.to_lowercase();
    let mut named: Vec<Handle<Node>> = all.iter().copied().filter(is_named).collect();
    if named.is_empty() {
        named.extend(nodes::in_tree_order(graph, graph.get_root()).find(is_named));
    }
    let cure = || match nearest(name, all.iter().map(|&start| graph[start].name())) {
        Some(other) => format!("Did you mean \"{other}\"?"),
        None => "Add a player_start of that name, or clear `start`.".to_owned(),
    };
    Some(named).filter(|named| !named.is_empty()).ok_or_else(|| format!("it has no start \"{name}\". {}", cure()))
}

impl Traveller {
    /// A gunner goes on foot, as a turret cannot go without its vehicle.
    fn of_player(tick: &Tick, player: &PlayerController) -> Self {
        let graph = tick.graph();
        let pawn = player.pawn();
        let drives = |&rider: &Handle<Node>| pawn_at(graph, rider).is_some_and(|rider| rider.vehicle() == pawn);
        let driver = tick.pawns().iter().copied().find(drives).map(|driver| Self::of(graph, driver, player));
        match driver {
            Some(gunner) if outermost_pawn(graph, pawn) != pawn => gunner,
            driver => Self { driver: driver.map(Box::new), ..Self::of(graph, pawn, player) },
        }
    }

    fn has(&self, pawn: Handle<Node>) -> bool {
        self.pawn == pawn || self.driver.as_ref().is_some_and(|driver| driver.pawn == pawn)
    }

    /// Returns their new pawn, if `vehicle` has a driver's seat for it.
    fn put_in(&self, scene: &mut Scene, vehicle: Handle<Node>) -> Option<Handle<Node>> {
        let graph = &scene.graph;
        let drives = |&node: &Handle<Node>| {
            graph[node].try_get_script::<Seat>().is_some_and(|seat| *seat.drives)
                && pawn_holding(graph, node) == vehicle
        };
        let seat = nodes::in_tree_order(graph, vehicle).find(drives)?;
        let above = Pose::from(nodes::pose(graph, seat).position + UP * WAITING_HEIGHT);
        let root = self.kind.add_to(scene);
        let graph = &mut scene.graph;
        let pawn = pawn_in(graph, root);
        nodes::set_pose(graph, root, above);
        graph[pawn].set_name(&self.name);
        self.give_health(graph, pawn);
        graph[seat].try_get_script_mut::<Seat>()?.take_in(pawn);
        Some(pawn)
    }

    fn of(graph: &Graph, pawn: Handle<Node>, player: &PlayerController) -> Self {
        let left = |health: &Health| if health.is_dead() { *health.max } else { health.current() };
        Self {
            pawn,
            kind: PawnKind::of(graph, pawn),
            name: graph[pawn].name_owned(),
            health: Health::of(graph, pawn).map(|health| (health.clone(), left(health))),
            player: player.player().unwrap_or(0),
            device: player.device(),
            remote: player.member().filter(|_| player.is_remote()).cloned(),
            driver: None,
        }
    }

    fn new(loaders: Loaders) -> Result<Self, String> {
        let prefab = PlayerStart::stock_prefab(loaders.resources).map_err(|error| format!("it needs {error}"))?;
        Ok(Self {
            pawn: Handle::NONE,
            kind: PawnKind::Prefab(prefab),
            name: String::new(),
            health: None,
            player: 0,
            device: None,
            remote: None,
            driver: None,
        })
    }

    /// Returns their new pawn. With no starts it is beside `first_place`, where the first to arrive is.
    fn put_down(
        &self,
        scene: &mut Scene,
        (starts, first_place): (&[Handle<Node>], Option<Pose>),
        solids: &mut Solids,
    ) -> Handle<Node> {
        let start = Spots { graph: &scene.graph, solids }.freest(starts);
        let is_other = |prefab: &ModelResource| !matches!(&self.kind, PawnKind::Prefab(own) if own == prefab);
        let other =
            start.and_then(|start| PlayerStart::prefab_at(&scene.graph, start)).filter(is_other).map(PawnKind::Prefab);
        let root = other.as_ref().unwrap_or(&self.kind).add_to(scene);
        let graph = &mut scene.graph;
        let pawn = pawn_in(graph, root);
        if other.is_none() && !self.name.is_empty() {
            graph[pawn].set_name(&self.name);
        }
        match start.map(|start| nodes::pose(graph, start)).or(first_place) {
            Some(place) => put_at_start(graph, solids, (root, pawn), place),
            None => {
                nodes::set_pose(graph, root, Pose::default());
                let position = Spots { graph, solids }.on_ground(Room::of(graph, pawn));
                nodes::set_pose(graph, root, position.into());
            }
        }
        nodes::in_tree_order(graph, root).for_each(|node| solids.notice(graph, node));
        solids.settle();
        self.give_health(graph, pawn);
        self.seat(graph, solids, pawn);
        pawn
    }

    fn give_health(&self, graph: &mut Graph, pawn: Handle<Node>) {
        let Some((settings, left)) = &self.health else { return };
        make_mortal(graph, pawn, settings);
        Health::of_mut(graph, pawn).into_iter().for_each(|health| health.set_current(*left));
    }

    fn seat(&self, graph: &mut Graph, solids: &Solids, pawn: Handle<Node>) {
        let is_controller =
            |&node: &Handle<Node>| graph[node].has_script::<PlayerController>() && nodes::is_live(graph, node);
        let first = nodes::in_tree_order(graph, graph.get_root()).find(is_controller);
        let first = first.unwrap_or_else(|| add_controller(graph, solids));
        let node = match (&self.remote, self.device.filter(|_| self.player > 0)) {
            (Some(member), _) => add_remote(graph, first, member.clone()),
            (None, Some(device)) => add_companion(graph, first, device),
            (None, None) => first,
        };
        if let Ok(controller) = graph.try_get_script_of_mut::<PlayerController>(node) {
            controller.set_player(self.remote.is_none().then_some(self.player));
            controller.set_added_pawn(pawn);
            controller.possess(pawn);
        }
    }
}
