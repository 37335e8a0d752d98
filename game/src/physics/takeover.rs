//! Which dynamic bodies have their contacts solved by the kit in this step.
//!
//! The engine cannot be told that a seam is no edge. So while a body moves near one, its solver groups are
//! cleared for the step. The engine then gives it its forces and nothing else, and the [`Mirror`] makes
//! the same step with contacts. A body at rest goes back to the engine, where it can sleep.

use super::{
    cleared_groups::ClearedGroups,
    colliders::{collider_of, filter_of, solids_of},
    engine_contacts::{engine_contacts, has_stale_contact, is_pressed_by_a_mover, lost_to_seams},
    mirror::{Guest, Mirror},
    rapier_contacts::is_roof,
    role::{Role, RoleOf},
};
use crate::{
    collide::{Nature, Solid, Solids},
    engine::*,
    math::{Pose, Vec3},
    nodes,
};
use fyrox::{
    fxhash::{FxHashMap, FxHashSet},
    scene::{joint::Joint, rigidbody::RigidBody},
};
use parry3d::bounding_volume::BoundingVolume;

/// A body is taken above the first speed, in m/s, and is at rest below the second.
const MOVING_SPEED: f32 = 0.25;
const RESTING_SPEED: f32 = 0.03;
/// Seconds at rest after which the engine has it back.
const LINGER: f32 = 0.25;
/// What is this near to a body's forecast path, in m, may be touched.
const MARGIN: f32 = 0.05;

#[derive(SmartDefault)]
pub(super) struct Takeover {
    pub mirror: Mirror,
    guests: Vec<Guest>,
    /// The guests' colliders.
    #[default(ClearedGroups::solver())]
    unsolved: ClearedGroups,
    /// Colliders whose contacts the engine is made to forget in this step.
    #[default(ClearedGroups::collision())]
    flushed: ClearedGroups,
    /// The guests of the step before.
    former: Vec<Handle<Node>>,
    /// The seconds for which a body stays, though it rests.
    lingering: FxHashMap<Handle<Node>, f32>,
    /// The bodies that may need taking, and those of them that are moving.
    candidates: Vec<Handle<Node>>,
    moving: FxHashSet<Handle<Node>>,
    visited: FxHashSet<Handle<Node>>,
    joints: Vec<Handle<Node>>,
    jointed: FxHashSet<Handle<Node>>,
}

impl Takeover {
    pub fn notice(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph.try_get_of_type::<Joint>(node).is_ok() && !self.joints.contains(&node) {
            self.joints.push(node);
        }
    }

    pub fn choose(
        &mut self,
        graph: &mut Graph,
        solids: &Solids,
        awake_pawns: &[Handle<Node>],
        dt: f32,
        role_of: RoleOf,
    ) {
        self.give_back(graph);
        self.former.clear();
        self.former.extend(self.guests.drain(..).map(|guest| guest.node));
        self.visited.clear();
        self.moving.clear();
        self.find_jointed(graph);
        self.lingering.retain(|_, seconds| {
            *seconds -= dt;
            *seconds > 0.0
        });
        self.find_candidates(solids, awake_pawns, dt);
        for index in 0..self.candidates.len() {
            let node = self.candidates[index];
            if self.is_at_risk(graph, solids, node, dt, role_of) {
                self.invite(graph, solids, node, role_of);
            }
        }
        self.flush_leavers(graph, solids, role_of);
        for guest in &self.guests {
            self.unsolved.add(solids_of(graph, solids, guest.node).map(|solid| solid.collider));
        }
        self.flushed.clear(graph);
        self.unsolved.clear(graph);
    }

    /// Makes the guests' step, and returns where they are after it. Those that have been `placed` since stay there.
    pub fn finish(
        &mut self,
        graph: &mut Graph,
        solids: &Solids,
        placed: &[Handle<Node>],
        dt: f32,
    ) -> impl Iterator<Item = (Handle<Node>, Pose)> + '_ {
        self.give_back(graph);
        self.guests.retain(|guest| !placed.contains(&guest.node));
        self.guests
            .retain(|guest| nodes::dynamic_body(graph, guest.node).is_some_and(|body| body.is_globally_enabled()));
        self.mirror.step(graph, solids, &mut self.guests, dt);
        self.guests.iter().filter_map(|guest| Some((guest.node, guest.end?)))
    }

    /// The engine has made no step after all, as the game has paused its scene or its physics.
    pub fn call_off(&mut self, graph: &mut Graph) {
        self.give_back(graph);
        self.guests.clear();
        self.mirror.touches.clear();
    }

    pub fn has(&self, body: Handle<Node>) -> bool {
        self.guests.iter().any(|guest| guest.node == body)
    }

    fn find_candidates(&mut self, solids: &Solids, awake_pawns: &[Handle<Node>], dt: f32) {
        let stride = solids.fastest_driven() * dt;
        let may_be_at_risk = |solid: &&Solid| {
            solid.nature == Nature::Loose
                && (solid.speed_ahead() > MOVING_SPEED || stride > solid.bounds().half_extents().min_element() / 2.0)
        };
        self.candidates.clear();
        self.candidates.extend(solids.movers().filter(may_be_at_risk).map(Solid::body));
        self.candidates.extend(self.lingering.keys().chain(awake_pawns));
        self.candidates.sort_unstable_by_key(|body| (body.index(), body.generation()));
        self.candidates.dedup();
    }

    fn is_at_risk(&mut self, graph: &Graph, solids: &Solids, node: Handle<Node>, dt: f32, role_of: RoleOf) -> bool {
        let Some(body) = nodes::dynamic_body(graph, node).filter(|body| body.is_globally_enabled()) else {
            return false;
        };
        let own = || solids_of(graph, solids, node);
        if own().any(|solid| may_pass_through(graph, solids, body, solid, dt)) {
            return true;
        }
        if self.mirror.is_crushed(node) {
            self.lingering.insert(node, LINGER);
            return true;
        }
        let is_lingering = self.lingering.contains_key(&node);
        let is_driven = !body.is_sleeping() && role_of(graph, node) == Role::DrivenPawn;
        let least_speed = if is_lingering { RESTING_SPEED } else { MOVING_SPEED };
        let is_moving = is_driven || own().any(|solid| solid.speed_ahead() > least_speed);
        if !is_moving && !is_lingering {
            return false;
        }
        self.moving.insert(node);
        let has_seams =
            |solid: &Solid| solids.has_seams(solid.bounds_ahead().loosened(MARGIN), filter_of(graph, solid));
        let is_under_roof =
            || engine_contacts(graph, node).any(|contact| is_roof(contact.normal, *graph.physics.gravity));
        let is_at_risk = own().any(has_seams) || (is_driven && is_under_roof());
        if is_moving && is_at_risk {
            self.lingering.insert(node, LINGER);
        }
        is_at_risk
    }

    /// Takes a body with all the dynamic ones that it may touch, or none of them if the mirror cannot hold one.
    fn invite(&mut self, graph: &Graph, solids: &Solids, node: Handle<Node>, role_of: RoleOf) {
        let guest = |node: Handle<Node>| Some(Guest::new(nodes::dynamic_body(graph, node)?, role_of(graph, node)));
        let first = self.guests.len();
        self.guests.extend(self.visited.insert(node).then(|| guest(node)).flatten());
        let mut next = first;
        let mut fits = true;
        while let Some(node) = self.guests.get(next).map(|guest| guest.node) {
            next += 1;
            fits &= !self.jointed.contains(&node);
            for solid in solids_of(graph, solids, node) {
                fits &= !solid.is_shell();
                let reach = solid.bounds_ahead().loosened(MARGIN);
                let loose = solids.near(reach, filter_of(graph, solid)).filter(|other| other.nature == Nature::Loose);
                for other in loose.filter(|other| other.bounds_ahead().intersects(&reach)).map(Solid::body) {
                    self.guests.extend(self.visited.insert(other).then(|| guest(other)).flatten());
                }
            }
        }
        if !fits {
            self.guests.truncate(first);
        }
    }

    /// The engine goes on finding a guest's contacts. If it has kept a false one, the body stays for one more
    /// step, in which the engine lets go of them all.
    fn flush_leavers(&mut self, graph: &Graph, solids: &Solids, role_of: RoleOf) {
        for index in 0..self.former.len() {
            let node = self.former[index];
            if self.visited.contains(&node) || nodes::dynamic_body(graph, node).is_none() {
                continue;
            }
            let colliders = solids_of(graph, solids, node).filter_map(|solid| collider_of(graph, solid));
            let stale: Vec<Handle<Node>> = colliders
                .filter(|collider| has_stale_contact(graph, collider))
                .map(|collider| collider.handle())
                .collect();
            let first = self.guests.len();
            if !stale.is_empty() {
                self.invite(graph, solids, node, role_of);
            }
            if self.guests.len() > first {
                self.flushed.add(stale);
            }
        }
    }

    fn find_jointed(&mut self, graph: &Graph) {
        self.jointed.clear();
        self.joints.retain(|&node| {
            let Ok(joint) = graph.try_get_of_type::<Joint>(node) else { return false };
            if joint.is_globally_enabled() {
                self.jointed.extend([joint.body1().to_base(), joint.body2().to_base()]);
            }
            true
        });
    }

    fn give_back(&mut self, graph: &mut Graph) {
        self.unsolved.restore(graph);
        self.flushed.restore(graph);
    }

    /// A body that is knocked while it rests against a seam gets back what the seam took.
    pub fn free_the_caught(&mut self, graph: &mut Graph, solids: &Solids, moved: &[Handle<Node>], dt: f32) {
        let was_at_rest =
            |node: &&Handle<Node>| [&self.moving, &self.visited, &self.jointed].iter().all(|set| !set.contains(node));
        for &node in moved.iter().filter(was_at_rest) {
            if nodes::dynamic_body(graph, node).is_none() {
                continue;
            }
            if is_pressed_by_a_mover(graph, solids, node) {
                self.lingering.insert(node, LINGER);
            }
            let lost: Vec<(Vec3, Vec3)> = lost_to_seams(graph, solids, node, dt);
            if let Some(body) = nodes::dynamic_body_mut(graph, node).filter(|_| !lost.is_empty()) {
                lost.into_iter().for_each(|(impulse, point)| body.apply_impulse_at_point(impulse, point));
                self.lingering.insert(node, LINGER);
            }
        }
    }
}

/// Whether a collider and the scenery near it close by more in a step than the engine would notice.
fn may_pass_through(graph: &Graph, solids: &Solids, body: &RigidBody, solid: &Solid, dt: f32) -> bool {
    let own_speed = if body.is_ccd_enabled() { 0.0 } else { solid.speed_ahead() };
    let is_too_fast = |speed: f32| (own_speed + speed) * dt > solid.bounds().half_extents().min_element();
    is_too_fast(solids.fastest_driven()) && {
        let scenery = filter_of(graph, solid).without(Nature::Loose).without(Nature::Swept);
        solids.near(solid.bounds_ahead(), scenery).any(|other| is_too_fast(other.speed_ahead()))
    }
}
