use super::{
    roster::Place, signals::Signal, stand_in::take_script, Clock, Event, EventKind, Hit, Hud, HudBoard, Impact, Shared,
    SnapshotRequest, Subject,
};
use crate::{
    collide::{Contact, Solids},
    engine::*,
    math::{Pose, Vec3},
    nodes,
};
use fyrox::{
    asset::manager::ResourceManager,
    scene::Scene,
    script::{RoutingStrategy, Script, ScriptMessage, ScriptMessageKind},
};

/// Slower contacts than this, in m/s, are not reported as impacts.
const LEAST_IMPACT_SPEED: f32 = 0.5;
/// Above so many m/s an impact shakes the view, and at twice that in full. No stock character runs so fast.
const HARD_IMPACT_SPEED: f32 = 10.0;

/// What a [`Part`](super::Part) is given each tick.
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
    pub(crate) clock: &'a mut Clock,
    pub(crate) board: &'a mut HudBoard,
}

impl Tick<'_> {
    /// Which tick of the level this is, from 1. In `start` and between ticks, it is the last one.
    pub fn number(&self) -> u64 {
        self.clock.ticks
    }

    /// The scene's nodes.
    pub fn graph(&self) -> &Graph {
        &self.scene.graph
    }

    /// For rays, sweeps and overlaps.
    pub fn solids(&self) -> &Solids {
        &self.shared.solids
    }

    /// The scene's gravity in m/s². [`Self::gravity_at`] knows of zones too.
    pub fn gravity(&self) -> Vec3 {
        *self.scene.graph.physics.gravity
    }

    /// The velocity of the air at a point, in m/s.
    pub fn wind_at(&self, point: Vec3) -> Vec3 {
        self.shared.environment.air.at(point)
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

    /// Those of them that are in seats.
    pub fn riders(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.shared.riders.iter().filter(|(_, is_seated)| *is_seated).map(|&(rider, _)| rider)
    }

    /// Below this height, in m, pawns are reset and shots are gone.
    pub fn kill_height(&self) -> f32 {
        self.shared.kill_height
    }

    /// Whether anything is shown or heard. If not, `Part::present` and `Part::draw` are never called.
    pub fn is_presented(&self) -> bool {
        self.shared.is_presented
    }

    /// A seed for [`Random`](crate::math::Random) that no other script has, and that is the same in every run.
    /// Take one only for what is simulated, and keep it in a `Live`.
    pub fn new_seed(&mut self) -> u64 {
        self.clock.seeds += 1;
        self.clock.seeds
    }

    /// Keeps the state of the whole simulation under this name, once this tick is over.
    pub fn keep_snapshot(&mut self, name: impl Into<String>) {
        self.shared.snapshot_requests.push(SnapshotRequest::Keep(name.into()));
    }

    /// Goes back to the snapshot of this name, once this tick is over. If there is none, that is reported.
    pub fn restore_snapshot(&mut self, name: impl Into<String>) {
        self.shared.snapshot_requests.push(SnapshotRequest::Restore(name.into()));
    }

    /// Sends a script message to every subscriber.
    pub fn send(&mut self, message: impl ScriptMessagePayload) {
        self.shared.outbox.push(ScriptMessage { payload: Box::new(message), kind: ScriptMessageKind::Global });
    }

    /// Sends a script message to the subscribers at and above `node`.
    pub fn send_up(&mut self, node: Handle<Node>, message: impl ScriptMessagePayload) {
        self.signal_if_hit(node, &message);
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
            self.signal_if_hit(node, &message);
            let kind = ScriptMessageKind::Targeted(node);
            self.shared.outbox.push(ScriptMessage { payload: Box::new(message), kind });
        }
    }

    /// Logs a fault and shows it on the HUD, once.
    pub fn report(&mut self, notice: impl Into<String>) {
        self.shared.report(notice.into());
    }

    /// Takes a fault off the HUD again, once it is mended.
    pub fn withdraw(&mut self, notice: &str) {
        self.shared.notices.retain(|standing| standing != notice);
    }

    /// The HUD of every player.
    pub fn hud(&mut self) -> Hud<'_> {
        self.hud_for(Handle::NONE)
    }

    /// The HUD of the player whose controller this is, or who has this pawn.
    pub fn hud_for(&mut self, controller_or_pawn: Handle<Node>) -> Hud<'_> {
        Hud { board: self.board, shared: self.shared, audience: controller_or_pawn }
    }

    /// Tells of this node running into `contact` at `speed`, if that is more than a touch.
    /// The stock movements and dynamic bodies do this themselves.
    pub fn impact(&mut self, contact: &Contact, speed: f32) {
        if speed >= LEAST_IMPACT_SPEED {
            let pawn = self.node;
            let other = contact.body;
            let point = contact.point;
            let normal = contact.normal;
            self.send(Impact { pawn, other, point, normal, speed });
            self.record(EventKind::Impact, Subject::Node(pawn), other, point, normal);
        }
        if speed > HARD_IMPACT_SPEED {
            self.shake(contact.point, (speed / HARD_IMPACT_SPEED - 1.0).min(1.0));
        }
    }

    /// Adds an event to the trace, if one is kept.
    pub fn record(&mut self, kind: EventKind, subject: Subject, other: Handle<Node>, position: Vec3, normal: Vec3) {
        if let Some(journal) = &mut self.shared.journal {
            let name = |node: Handle<Node>| nodes::name(&self.scene.graph, node).to_owned();
            let node = match subject {
                Subject::Node(node) => name(node),
                Subject::Named(name) => name.to_owned(),
            };
            journal.push(Event { kind, time: self.time, node, other: name(other), position, normal });
        }
    }

    /// A shot hears of its own hits, but is not struck by them.
    fn signal_if_hit(&mut self, node: Handle<Node>, message: &dyn ScriptMessagePayload) {
        if let Some(&hit) = message.downcast_ref::<Hit>().filter(|hit| hit.projectile != node) {
            self.shared.signals.send(node, Signal::Hit(hit));
        }
    }

    /// Takes a script out of its node while `action` runs, so that both can be changed.
    pub(super) fn with_script_at<R>(
        &mut self,
        (node, index): Place,
        kind: Uuid,
        action: impl FnOnce(&mut Script, &mut Tick) -> R,
    ) -> Option<R> {
        let slot =
            self.scene.graph.try_get_node_mut(node).ok()?.script_mut(index).filter(|found| found.id() == kind)?;
        let mut script = take_script(slot);
        let caller = std::mem::replace(&mut self.node, node);
        let result = action(&mut script, self);
        self.node = caller;
        if let Some(slot) = self.scene.graph.try_get_node_mut(node).ok().and_then(|node| node.script_mut(index)) {
            *slot = script;
        }
        Some(result)
    }
}
