//! Keeping nodes where the server has them. Others' pawns run their scripts on what their players hold, for the sake of
//! their models and sounds, and are then put right.

use super::track::{Sighting, Track};
use crate::{
    control::{pawn_at, pawn_at_mut, Command},
    engine::*,
    input::Intent,
    math::{Pose, ZERO},
    net::{
        state::{frame_of, Ids},
        wire::{ticks_in, Glimpse, Id},
    },
    nodes,
    script::Tick,
};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use std::collections::BTreeMap;

/// A still node that is so near to its place, in m and radians, is left to settle.
const NEAR: f32 = 0.003;
/// The records of a node that has not come in so many seconds are dropped.
const HOMELESS: f32 = 10.0;
/// What stands on something is put after anything that has only parents.
const ON_A_BASE: usize = 1000;

/// A node that is not at rest in its place in this tick.
struct Stirring {
    id: Id,
    node: Handle<Node>,
    before: Pose,
    is_sudden: bool,
}

#[derive(Default)]
pub(super) struct Following {
    pub tracks: BTreeMap<Id, Track>,
    stirring: Vec<Stirring>,
    time: f64,
}

impl Following {
    /// Call it as a tick begins that ends at `time`.
    pub fn advance(&mut self, tick: &Tick, ids: &Ids, time: f64) {
        let graph = tick.graph();
        let dt = tick.dt;
        let earlier = std::mem::replace(&mut self.time, time);
        let mut ranked: Vec<(usize, Stirring)> = Vec::new();
        self.tracks.retain(|&id, track| {
            let Some(node) = ids.node(id).filter(|&node| graph.is_valid_handle(node)) else {
                track.homeless_for += 1;
                return track.homeless_for < ticks_in(HOMELESS, dt);
            };
            let now = nodes::pose(graph, node);
            let Some(sighting) = sight(track, graph, ids, node, time, dt) else { return true };
            let has_teleported = std::mem::replace(&mut track.teleports, sighting.glimpse.teleports) != track.teleports;
            if node == tick.shared.standing.own_pawn {
                track.shown = Some(now);
                track.is_revised = true;
                return true;
            }
            // What it is on may have taken it along.
            if std::mem::take(&mut track.was_left_alone) {
                track.shown = Some(now);
            }
            if let Some(shown) = track.shown.filter(|_| std::mem::take(&mut track.is_revised)) {
                let known = sight(track, graph, ids, node, earlier, dt);
                known.iter().for_each(|known| track.ease_from(shown.position, known.pose.position));
            }
            let is_in_place = sighting.is_still && is_near(sighting.pose, now) && track.shown.is_some();
            let is_sudden = has_teleported || track.shown.is_none();
            track.ease(is_sudden, dt);
            let has_base = track.base_at(time) != 0;
            let may_be_carried = has_base && pawn_at(graph, node).is_some_and(|pawn| !pawn.is_resting());
            track.was_left_alone = is_in_place && !may_be_carried && !is_under_way(graph, node);
            if !track.was_left_alone {
                let rank = nodes::lineage(graph, node).count() + if has_base { ON_A_BASE } else { 0 };
                ranked.push((rank, Stirring { id, node, before: track.shown.unwrap_or(now), is_sudden }));
            }
            true
        });
        ranked.sort_by_key(|ranked| ranked.0);
        self.stirring = ranked.into_iter().map(|ranked| ranked.1).collect();
    }

    /// Gives others' pawns the commands that they had.
    pub fn command_pawns(&mut self, tick: &mut Tick, ids: &Ids) {
        for place in 0..tick.pawns().len() {
            let node = tick.pawns()[place];
            let track = ids.id(node).and_then(|id| self.tracks.get_mut(&id));
            let Some(track) = track.filter(|_| node != tick.shared.standing.own_pawn) else { continue };
            let Some(Sighting { glimpse, .. }) = track.sight(self.time, tick.dt, |_| Pose::default()) else { continue };
            let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, node) else { continue };
            let held_before = std::mem::replace(&mut track.held, glimpse.held);
            pawn.be_told(glimpse.is_driven.then(|| command_of(&glimpse, held_before)));
            if !glimpse.is_driven && !pawn.is_resting() {
                pawn.set_control_rotation(glimpse.look);
            }
            if pawn.is_dead() != glimpse.is_dead {
                pawn.set_dead(glimpse.is_dead);
            }
        }
    }

    /// Before physics. A body that physics moves is sent on its way, so that it carries and pushes as it should.
    pub fn set_off(&mut self, tick: &mut Tick, ids: &Ids) {
        self.put(tick, ids, |graph, stirring, goal, dt| {
            if stirring.is_sudden || moved_by_physics(graph, stirring.node).is_none() {
                nodes::set_pose(graph, stirring.node, goal);
            }
            give_velocity(graph, stirring, goal, dt);
        });
    }

    /// After physics, and with `is_for_pawns` again after they have ridden their platforms.
    pub fn pin(&mut self, tick: &mut Tick, ids: &Ids, is_for_pawns: bool) {
        self.put(tick, ids, |graph, stirring, goal, dt| {
            if !is_for_pawns || pawn_at(graph, stirring.node).is_some() {
                nodes::set_pose(graph, stirring.node, goal);
                give_velocity(graph, stirring, goal, dt);
            }
        });
    }

    pub fn leave_trails(&mut self) {
        self.tracks.values_mut().for_each(Track::leave_trail);
    }

    fn put(&mut self, tick: &mut Tick, ids: &Ids, action: impl Fn(&mut Graph, &Stirring, Pose, f32)) {
        let graph = &mut tick.scene.graph;
        for stirring in &self.stirring {
            let track = self.tracks.get_mut(&stirring.id).filter(|_| graph.is_valid_handle(stirring.node));
            let Some(track) = track else { continue };
            track.shown = sight(track, graph, ids, stirring.node, self.time, tick.dt).map(|it| track.eased(it.pose));
            track.shown.into_iter().for_each(|goal| action(graph, stirring, goal, tick.dt));
        }
    }
}

fn sight(track: &Track, graph: &Graph, ids: &Ids, node: Handle<Node>, time: f64, dt: f32) -> Option<Sighting> {
    // A base may be so new that this machine has yet to hear of it.
    ids.resolve(track.base_at(time))?;
    track.sight(time, dt, |glimpse| frame_of(graph, node, ids.find(graph, glimpse.base)) * glimpse.pose)
}

fn is_near(one: Pose, other: Pose) -> bool {
    (one.position - other.position).norm() < NEAR
        && (one.rotation * other.rotation.inverse()).imag().norm() * 2.0 < NEAR
}

fn moved_by_physics(graph: &mut Graph, node: Handle<Node>) -> Option<&mut RigidBody> {
    graph.try_get_mut_of_type::<RigidBody>(node).ok().filter(|body| nodes::is_moved_by_physics(body))
}

/// Whether nothing would stop it.
fn is_under_way(graph: &Graph, node: Handle<Node>) -> bool {
    let body = graph[node].cast::<RigidBody>().filter(|body| body.body_type() == RigidBodyType::KinematicVelocityBased);
    body.is_some_and(|body| body.lin_vel() != ZERO || body.ang_vel() != ZERO)
}

fn give_velocity(graph: &mut Graph, stirring: &Stirring, goal: Pose, dt: f32) {
    let from = if stirring.is_sudden { goal } else { stirring.before };
    if let Some(body) = moved_by_physics(graph, stirring.node) {
        body.set_lin_vel((goal.position - from.position) / dt);
        body.set_ang_vel((goal.rotation * from.rotation.inverse()).scaled_axis() / dt);
    }
}

fn command_of(glimpse: &Glimpse, held_before: u64) -> Command {
    let mut intent = Intent::moving(glimpse.movement);
    for code in (0..u64::from(u64::BITS)).filter(|code| glimpse.held & (1 << code) != 0) {
        intent.set_coded(code, 1.0, held_before & (1 << code) == 0);
    }
    Command::new(intent, glimpse.look)
}
