//! What every pawn gets each tick, whatever its script: its intent, resets, and its head and view.

use super::{pawn_at, pawn_at_mut, View};
use crate::{
    engine::*,
    math::{Pose, Vec2, Vec3, ZERO},
    nodes,
    physics::{Physics, Role},
    script::Tick,
    sweep::Contact,
};

/// A dynamic pawn whose velocity jumps by this much in a tick, in m/s, may have run into something.
const JOLT: f32 = 0.45;

/// Slower than this, in m/s or radians a second, a pawn is still.
const STILL: f32 = 2e-4;

/// Between the controllers and the pawns.
pub(crate) fn before_pawns(tick: &mut Tick) {
    let kill_height = tick.shared.kill_height;
    each_pawn(tick, |tick| {
        let node = tick.node;
        let pawn = pawn_at_mut(&mut tick.scene.graph, node)?;
        let intent = pawn.live.next_intent.take();
        if intent.is_some() || pawn.is_possessed() || pawn.live.wants_reset || pawn.live.destination.is_some() {
            pawn.live.still_for = 0.0;
        } else if pawn.is_resting() {
            return None;
        }
        (pawn.live.was_driven, pawn.live.intent) = (intent.is_some(), intent.unwrap_or_default().sane());
        let look = pawn.live.intent.look;
        pawn.live.control = pawn.looked(look);
        pawn.live.seconds_since_look = if look == Vec2::zeros() { pawn.live.seconds_since_look + tick.dt } else { 0.0 };

        let has_fallen = pawn.live.last_pose.position.y < kill_height && pawn.live.home.position.y >= kill_height;
        let is_reset = std::mem::take(&mut pawn.live.wants_reset) || has_fallen || !pawn.live.last_pose.is_finite();
        let destination = pawn.live.destination.take().or(is_reset.then_some(pawn.live.home));
        pawn.live.was_teleported = destination.is_some();
        if let Some(pose) = destination {
            let view = pawn.view_at(pose);
            pawn.set_control_rotation(view);
            (pawn.live.last_pose, pawn.live.velocity) = (pose, ZERO);
            place_at_rest(tick, pose);
        }
        let pawn = pawn_at(tick.graph(), node)?;
        if *pawn.use_controller_yaw || *pawn.use_controller_pitch || *pawn.use_controller_roll {
            let pose = tick.pose();
            pawn.followed(pose.angles()).inspect(|&turned| tick.set_pose(Pose::new(pose.position, turned)));
        }
        turn_head(tick)
    });
}

/// After physics, between the pawns and their parts. Without a step of `physics` it only turns the heads.
pub(crate) fn after_physics(tick: &mut Tick, physics: Option<&Physics>) {
    tick.shared.awake_pawns.clear();
    each_pawn(tick, |tick| {
        if physics.map_or(Some(false), |physics| measure_motion(tick, physics))? {
            return None;
        }
        tick.shared.awake_pawns.push(tick.node);
        turn_head(tick)
    });
}

/// After the parts, when spring arms have placed the cameras.
pub(crate) fn note_views(tick: &mut Tick) {
    for &node in &tick.shared.awake_pawns {
        let view = View::of(&tick.scene.graph, node);
        if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, node).filter(|_| view.is_some()) {
            pawn.live.view = view;
        }
    }
}

pub(crate) fn role_of(graph: &Graph, body: Handle<Node>) -> Role {
    match pawn_at(graph, body) {
        Some(pawn) if pawn.is_driven() => Role::DrivenPawn,
        Some(_) => Role::Pawn,
        None => Role::Prop,
    }
}

fn each_pawn(tick: &mut Tick, mut action: impl FnMut(&mut Tick) -> Option<()>) {
    for index in 0..tick.pawns().len() {
        tick.node = tick.pawns()[index];
        if tick.graph().try_get_node(tick.node).is_ok_and(|node| node.is_globally_enabled()) {
            action(tick);
        }
    }
}

fn place_at_rest(tick: &mut Tick, pose: Pose) {
    tick.set_pose(pose);
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
        body.set_lin_vel(ZERO);
        body.set_ang_vel(ZERO);
        body.wake_up();
    }
}

fn turn_head(tick: &mut Tick) -> Option<()> {
    let graph = &mut tick.scene.graph;
    let pawn = pawn_at(graph, tick.node)?;
    let (head, control) = (*pawn.head, pawn.live.control.rotation());
    let parent = graph.try_get_node(head).ok().filter(|_| head != tick.node)?.parent();
    let rotation = nodes::pose(graph, parent).rotation.inverse() * control;
    if **graph[head].local_transform().rotation() != rotation {
        graph[head].local_transform_mut().set_rotation(rotation);
    }
    Some(())
}

/// Returns whether the pawn is resting.
fn measure_motion(tick: &mut Tick, physics: &Physics) -> Option<bool> {
    let pose = tick.pose();
    let body_velocity = nodes::dynamic_body(tick.graph(), tick.node).map(|body| body.lin_vel());
    let pawn = pawn_at_mut(&mut tick.scene.graph, tick.node)?;
    let before = pawn.live.velocity;
    pawn.live.velocity = body_velocity.unwrap_or((pose.position - pawn.live.last_pose.position) / tick.dt);
    let is_still = pawn.live.velocity.amax() < STILL
        && (pose.position - pawn.live.last_pose.position).amax() < STILL * tick.dt
        && (pose.rotation.coords - pawn.live.last_pose.rotation.coords).amax() < STILL * tick.dt
        && pawn.live.last_control == pawn.live.control;
    pawn.live.last_control = pawn.live.control;
    pawn.live.still_for = if is_still { pawn.live.still_for + tick.dt } else { 0.0 };
    let is_resting = pawn.is_resting();
    if !is_resting {
        pawn.chase(&pose, tick.dt);
    }
    pawn.live.last_pose = pose;
    if body_velocity.is_some_and(|now| (now - before).norm() > JOLT) {
        hardest_contact(tick, physics, before).inspect(|(contact, speed)| tick.impact(contact, *speed));
    }
    Some(is_resting)
}

/// Of the contacts that physics found, the one that the pawn was closing on fastest.
fn hardest_contact(tick: &Tick, physics: &Physics, velocity: Vec3) -> Option<(Contact, f32)> {
    let graph = tick.graph();
    let closing = |contact: Contact| {
        // A loose body has been knocked away by now, and is taken to have been at rest.
        let is_loose = nodes::dynamic_body(graph, contact.body).is_some();
        let driven = if is_loose { ZERO } else { tick.solids().velocity_at(contact.collider, contact.point) };
        let other = pawn_at(graph, contact.body).map_or(driven, |other| other.velocity());
        (contact, (other - velocity).dot(&contact.normal))
    };
    physics.contacts(graph, tick.node).map(closing).max_by(|a, b| a.1.total_cmp(&b.1))
}
