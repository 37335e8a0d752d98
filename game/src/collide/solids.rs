//! Keeping the index in step with the scene's colliders.

use super::{
    bulk::Bulk,
    geometry::Geometry,
    rounds::Rounds,
    solid::{Nature, Solid},
    sources::fingerprint,
    span::{world_bounds, Span},
    travel::{Hindsight, Travel},
    tree::Tree,
};
use crate::{
    math::{Pose, Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        collider::{Collider, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::{collections::VecDeque, sync::OnceLock};

/// Every enabled collider of the scene, ready for rays, sweeps and overlaps.
#[derive(Clone)]
pub struct Solids {
    /// By slot. A slot is empty while its collider is disabled or has no body.
    pub(super) solids: Vec<Option<Solid>>,
    pub(super) fixed: Tree,
    pub(super) moving: Tree,
    /// The slots of all that can move.
    pub(super) movers: Vec<usize>,
    pub(super) step_seconds: f32,
    pub(super) is_anything_moving: bool,
    pub(super) fastest_driven: f32,
    /// Static bodies that have begun to move.
    stirred: Vec<Handle<Node>>,
    swept_bodies: FxHashSet<Handle<Node>>,
    bulks: FxHashMap<Handle<Node>, Bulk>,
    /// The swept bodies that stand on a dynamic one in this tick.
    pub(super) riders: Vec<Handle<Node>>,
    revisions: u32,
    colliders: Vec<Handle<Node>>,
    pub(super) slots: FxHashMap<Handle<Node>, usize>,
    pub(super) hindsights: FxHashMap<Handle<Node>, Hindsight>,
    free_slots: Vec<usize>,
    fixed_version: u32,
    rounds: Rounds,
}

impl Default for Solids {
    fn default() -> Self {
        Self {
            solids: Vec::new(),
            fixed: Tree::with_slack(0.0),
            moving: Tree::with_slack(0.4),
            movers: Vec::new(),
            is_anything_moving: false,
            fastest_driven: 0.0,
            stirred: Vec::new(),
            swept_bodies: FxHashSet::default(),
            bulks: FxHashMap::default(),
            riders: Vec::new(),
            revisions: 0,
            colliders: Vec::new(),
            slots: FxHashMap::default(),
            hindsights: FxHashMap::default(),
            free_slots: Vec::new(),
            step_seconds: 1.0,
            fixed_version: 0,
            rounds: Rounds::default(),
        }
    }
}

impl Solids {
    /// The colliders of `graph` as they are now.
    pub fn of(graph: &Graph) -> Self {
        let mut solids = Self::default();
        graph.pair_iter().for_each(|(node, _)| solids.notice(graph, node));
        solids.settle();
        solids
    }

    /// Takes in a node that was added, changed or removed. Call [`Self::settle`] after the last.
    pub(crate) fn notice(&mut self, graph: &Graph, node: Handle<Node>) {
        if !graph.is_valid_handle(node) {
            self.swept_bodies.remove(&node);
            self.bulks.remove(&node);
        }
        if !self.slots.contains_key(&node) && graph.try_get_of_type::<Collider>(node).is_ok() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.solids.push(None);
                self.colliders.push(node);
                self.solids.len() - 1
            });
            self.colliders[slot] = node;
            self.slots.insert(node, slot);
        }
        if let Some(&slot) = self.slots.get(&node) {
            self.read(graph, slot);
        }
    }

    /// Takes in a body that a script has just moved.
    pub(crate) fn notice_body(&mut self, graph: &Graph, body: Handle<Node>) {
        for child in graph.try_get_node(body).map_or(&[][..], |body| body.children()) {
            if let Some(&slot) = self.slots.get(child) {
                self.read(graph, slot);
            }
        }
        self.settle();
    }

    /// Notes that a body moves by its own sweeps. Returns whether that is news.
    pub(crate) fn mark_swept(&mut self, graph: &Graph, body: Handle<Node>) -> bool {
        let is_new = self.swept_bodies.insert(body);
        for child in graph.try_get_node(body).ok().filter(|_| is_new).map_or(&[][..], |body| body.children()) {
            if let Some(&slot) = self.slots.get(child) {
                self.update(graph, slot);
                self.settle();
            }
        }
        is_new
    }

    pub(crate) fn set_bulk(&mut self, body: Handle<Node>, bulk: Bulk) {
        self.bulks.insert(body, bulk);
        self.riders.extend(bulk.rides.is_some().then_some(body));
    }

    /// What a swept pawn's body weighs and how it moves, if it can be pushed.
    pub fn bulk(&self, body: Handle<Node>) -> Option<&Bulk> {
        self.bulks.get(&body)
    }

    pub(crate) fn riders(&self) -> &[Handle<Node>] {
        &self.riders
    }

    /// Has the next tick look at every collider.
    pub(crate) fn look_at_all(&mut self) {
        self.rounds.is_all_due = true;
    }

    /// Looks at the colliders that are due. One whose mesh or terrain was edited is built afresh, here and in physics.
    pub(super) fn read_due(&mut self, graph: &mut Graph) {
        let due = self.rounds.take_due(&self.solids, &self.movers, &self.fixed);
        for &slot in &due {
            if let Some(solid) = self.solids[slot].as_mut().filter(|solid| solid.source.is_some()) {
                let collider = graph.try_get_of_type::<Collider>(solid.collider).ok();
                let source = collider.and_then(|collider| fingerprint(collider, graph));
                if source.is_some() && source != solid.source {
                    let _ = graph.try_get_mut_of_type::<Collider>(solid.collider).map(Collider::shape_mut);
                    self.empty(slot);
                }
            }
            self.read(graph, slot);
        }
        self.rounds.due = due;
    }

    pub(crate) fn settle(&mut self) {
        self.fixed.settle();
        self.moving.settle();
    }

    /// Changes whenever something that stood still appears, moves or goes.
    pub(crate) fn fixed_version(&self) -> u32 {
        self.fixed_version
    }

    /// Takes the place of another index of the same scene, so that nothing known from that one passes for fresh.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.fixed_version = earlier.fixed_version + 1;
    }

    /// Becomes what it was. Geometry that is built from now on is still told from all that has been.
    pub(crate) fn go_back_to(&mut self, earlier: &Self) {
        *self = Self { revisions: self.revisions, ..earlier.clone() };
    }

    /// The velocity of the point of `collider` that is at `point`, over the last physics step.
    pub fn velocity_at(&self, collider: Handle<Node>, point: Vec3) -> Vec3 {
        self.last_step(collider).map_or(ZERO, |step| step.carry(point) / self.step_seconds)
    }

    /// How a collider moved in the last physics step, if it did, by a teleport too.
    pub(crate) fn last_step(&self, collider: Handle<Node>) -> Option<Span> {
        Some(self.solid(collider)?.travel.last).filter(|step| !step.is_still())
    }

    /// Whether any collider is forecast to move.
    pub(crate) fn is_anything_moving(&self) -> bool {
        self.is_anything_moving
    }

    /// The greatest speed that is forecast for a driven collider, in m/s.
    pub(crate) fn fastest_driven(&self) -> f32 {
        self.fastest_driven
    }

    pub(crate) fn movers(&self) -> impl Iterator<Item = &Solid> {
        self.movers.iter().filter_map(|&slot| self.solids[slot].as_ref())
    }

    pub(crate) fn take_stirred(&mut self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.stirred.drain(..)
    }

    pub(crate) fn solid(&self, collider: Handle<Node>) -> Option<&Solid> {
        self.solids[*self.slots.get(&collider)?].as_ref()
    }

    fn read(&mut self, graph: &Graph, slot: usize) {
        let handle = self.colliders[slot];
        let Ok(collider) = graph.try_get_of_type::<Collider>(handle) else {
            if self.slots.remove(&handle).is_some() {
                self.colliders[slot] = Handle::NONE;
                self.free_slots.push(slot);
            }
            return self.empty(slot);
        };
        let is_unchanged = self.solids[slot].as_ref().is_some_and(|solid| {
            // A body that physics or a script has just moved has not yet passed that on to its collider.
            (!solid.is_moving() || body_state(graph, collider.parent()) == Some(solid.seen_body))
                && solid.shape == *collider.shape()
                && solid.seen_transform == collider.global_transform()
                && (solid.is_sensor, solid.groups) == (collider.is_sensor(), collider.collision_groups())
        });
        if !is_unchanged || !collider.is_globally_enabled() {
            self.update(graph, slot);
        }
    }

    pub(super) fn update(&mut self, graph: &Graph, slot: usize) {
        let Ok(collider) = graph.try_get_of_type::<Collider>(self.colliders[slot]) else { return self.empty(slot) };
        let Some(seen_body) = body_state(graph, collider.parent()) else { return self.empty(slot) };
        // Physics ignores scale, except that a triangle mesh has it baked in.
        let pose = nodes::pose(graph, collider.parent()) * nodes::local_pose(&graph[self.colliders[slot]]);
        if !collider.is_globally_enabled() || !pose.is_finite() {
            return self.empty(slot);
        }
        let old = self.solids[slot].as_ref();
        let was_known = old.is_some();
        let was_moving = old.is_some_and(Solid::is_moving);
        let nature = match seen_body.1 {
            RigidBodyType::Dynamic => Nature::Loose,
            RigidBodyType::Static if !was_moving && old.is_none_or(|old| old.pose == pose) => Nature::Fixed,
            _ if self.swept_bodies.contains(&collider.parent()) => Nature::Swept,
            _ => Nature::Driven,
        };
        if old.is_none_or(|old| old.shape != *collider.shape()) {
            let travel = Box::new(old.map_or(Travel::still(pose), |old| *old.travel));
            let Some(geometry) = Geometry::new(collider.shape(), self.colliders[slot], graph) else {
                return self.empty(slot);
            };
            self.revisions += 1;
            self.solids[slot] = Some(Solid {
                collider: self.colliders[slot],
                nature,
                is_sensor: false,
                revision: self.revisions,
                lineage: Vec::new(),
                geometry,
                pose,
                groups: InteractionGroups::default(),
                travel,
                past: VecDeque::new(),
                volume: OnceLock::new(),
                hull: OnceLock::new(),
                parts: OnceLock::new(),
                shape: collider.shape_value(),
                source: fingerprint(collider, graph),
                seen_transform: Matrix4::identity(),
                seen_body,
            });
        }
        let Some(solid) = &mut self.solids[slot] else { return };
        solid.nature = nature;
        solid.pose = pose;
        solid.groups = collider.collision_groups();
        solid.is_sensor = collider.is_sensor();
        solid.seen_transform = collider.global_transform();
        solid.seen_body = seen_body;
        solid.lineage.clear();
        solid.lineage.extend(nodes::lineage(graph, collider.parent()));

        let bounds = world_bounds(&solid.bounds(), &pose);
        let is_moving = solid.is_moving();
        if !was_moving {
            // A body may have thousands of colliders, and has its parts among the last.
            let beside = graph[collider.parent()].children().iter().rev().take(8);
            if beside.chain(&solid.lineage).chain([&solid.collider]).any(|&node| graph[node].script_count() > 0) {
                self.rounds.watched.insert(slot);
            }
            self.fixed.take(slot);
            self.fixed_version += u32::from(was_known || !is_moving);
            self.movers.extend(is_moving.then_some(slot));
            self.stirred.extend((is_moving && was_known).then_some(collider.parent()));
        }
        (if is_moving { &mut self.moving } else { &mut self.fixed }).put(slot, bounds);
    }

    fn empty(&mut self, slot: usize) {
        if self.colliders[slot].is_some() {
            self.rounds.watched.insert(slot);
        } else {
            self.rounds.watched.remove(&slot);
        }
        match self.solids[slot].take().map(|solid| solid.is_moving()) {
            Some(true) => self.movers.retain(|&mover| mover != slot),
            Some(false) => self.fixed_version += 1,
            None => {}
        }
        self.fixed.take(slot);
        self.moving.take(slot);
    }
}

fn body_state(graph: &Graph, body: Handle<Node>) -> Option<(Pose, RigidBodyType)> {
    let node = graph.try_get_node(body).ok()?;
    Some((nodes::local_pose(node), node.cast::<RigidBody>()?.body_type()))
}
