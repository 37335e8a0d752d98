use super::{Event, EventKind, Impact, Part, Roster};
use crate::{
    math::{Air, Pose, Vec3},
    nodes,
    sweep::{Contact, Solids},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
    script::{RoutingStrategy, ScriptMessage, ScriptMessageKind, ScriptMessagePayload},
};

/// Slower contacts than this, in m/s, are not reported as impacts.
const LEAST_IMPACT_SPEED: f32 = 0.5;
/// After so many, a level is broken enough that more messages do not help.
const MOST_NOTICES: usize = 200;

/// What the scripts of one scene share. It is rebuilt from the scene after a hot reload.
#[derive(Default)]
pub(crate) struct Shared {
    pub solids: Solids,
    pub roster: Roster,
    /// Every node with a `Pawn`, in the player's order.
    pub pawns: Vec<Handle<Node>>,
    /// Those of them that were not resting at the end of this tick.
    pub awake_pawns: Vec<Handle<Node>>,
    pub outbox: Vec<ScriptMessage>,
    /// Kept only for a trace or a test.
    pub journal: Option<Vec<Event>>,
    /// The faults so far, for the HUD.
    pub notices: Vec<String>,
    /// The window's width over its height.
    pub aspect: f32,
    /// Below this, pawns are reset and shots are gone.
    pub kill_height: f32,
    /// The winds of this tick.
    pub air: Air,
    /// While scripts start again after a save, the nodes that it has put back as they were placed.
    pub put_back: fyrox::fxhash::FxHashSet<Handle<Node>>,
}

impl Shared {
    /// Logs a fault and shows it on the HUD, once.
    pub fn report(&mut self, notice: String) {
        if self.notices.len() < MOST_NOTICES && !self.notices.contains(&notice) {
            Log::err(&notice);
            self.notices.push(notice);
        }
    }
}

/// What a [`Part`] is given each tick.
pub struct Tick<'a> {
    /// The length of this tick in seconds.
    pub dt: f32,
    /// Seconds from the start of the level to the end of this tick.
    pub time: f64,
    /// The node that the script is on.
    pub node: Handle<Node>,
    /// The scene that it is in.
    pub scene: &'a mut Scene,
    /// For loading prefabs and sounds.
    pub resources: &'a ResourceManager,
    pub(crate) shared: &'a mut Shared,
}

impl Tick<'_> {
    /// The scene's nodes.
    pub fn graph(&self) -> &Graph {
        &self.scene.graph
    }

    /// For rays, sweeps and overlaps.
    pub fn solids(&self) -> &Solids {
        &self.shared.solids
    }

    /// The scene's gravity in m/s².
    pub fn gravity(&self) -> Vec3 {
        *self.scene.graph.physics.gravity
    }

    /// The velocity of the air at a point, in m/s.
    pub fn wind_at(&self, point: Vec3) -> Vec3 {
        self.shared.air.at(point)
    }

    /// Where this script's node is in the world.
    pub fn pose(&self) -> Pose {
        nodes::pose(self.graph(), self.node)
    }

    /// Moves this script's node, without looking for anything in the way.
    pub fn set_pose(&mut self, pose: Pose) {
        nodes::set_pose(&mut self.scene.graph, self.node, pose);
        self.shared.solids.notice_body(&self.scene.graph, self.node);
    }

    /// In `start`: whether a saved prefab has just moved, added or removed nodes here. Those under this one are
    /// then as the designer placed them, so measure them afresh.
    pub fn was_put_back(&self) -> bool {
        self.shared.put_back.contains(&self.node)
    }

    /// Every pawn, in the player's order.
    pub fn pawns(&self) -> &[Handle<Node>] {
        &self.shared.pawns
    }

    /// Every enabled script of one kind, except the one that is running.
    pub fn all<T: Part>(&self) -> impl Iterator<Item = (Handle<Node>, &T)> {
        self.shared.roster.all(self.graph())
    }

    /// Sends a script message to every subscriber.
    pub fn send(&mut self, message: impl ScriptMessagePayload) {
        self.shared.outbox.push(ScriptMessage { payload: Box::new(message), kind: ScriptMessageKind::Global });
    }

    /// Sends a script message to the subscribers at and above `node`.
    pub fn send_up(&mut self, node: Handle<Node>, message: impl ScriptMessagePayload) {
        // Most hits are on plain walls, which need no message and no allocation.
        let graph = self.graph();
        if nodes::lineage(graph, node).any(|node| graph[node].script_count() > 0) {
            let kind = ScriptMessageKind::Hierarchical { root: node, routing: RoutingStrategy::Up };
            self.shared.outbox.push(ScriptMessage { payload: Box::new(message), kind });
        }
    }

    /// Sends a script message to one node.
    pub fn send_to(&mut self, node: Handle<Node>, message: impl ScriptMessagePayload) {
        if self.graph().is_valid_handle(node) {
            let kind = ScriptMessageKind::Targeted(node);
            self.shared.outbox.push(ScriptMessage { payload: Box::new(message), kind });
        }
    }

    /// Logs a fault and shows it on the HUD, once.
    pub fn report(&mut self, notice: impl Into<String>) {
        self.shared.report(notice.into());
    }

    /// Tells of this node running into `contact` at `speed`, if that is more than a touch.
    /// The stock movements and dynamic bodies do this themselves.
    pub fn impact(&mut self, contact: &Contact, speed: f32) {
        if speed >= LEAST_IMPACT_SPEED {
            let (pawn, other, point, normal) = (self.node, contact.body, contact.point, contact.normal);
            self.send(Impact { pawn, other, point, normal, speed });
            self.note(EventKind::Impact, Party::Node(pawn), other, point, normal);
        }
    }

    /// Writes an event in the journal, if one is kept.
    pub(crate) fn note(&mut self, kind: EventKind, who: Party, other: Handle<Node>, position: Vec3, normal: Vec3) {
        if let Some(journal) = &mut self.shared.journal {
            let name = |node: Handle<Node>| nodes::name(&self.scene.graph, node).to_owned();
            let node = match who {
                Party::Node(node) => name(node),
                Party::Named(name) => name.to_owned(),
            };
            journal.push(Event { kind, time: self.time, node, other: name(other), position, normal });
        }
    }
}

/// Whom an event happened to. A pooled shot has a name but no node.
#[derive(Clone, Copy)]
pub(crate) enum Party<'a> {
    Node(Handle<Node>),
    Named(&'a str),
}
