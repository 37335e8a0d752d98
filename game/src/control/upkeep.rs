//! What every pawn gets each tick, whatever its script: its command, resets, and the turn of its head.

use super::{outermost_pawn, pawn_at, pawn_at_mut, seats, shoves, Handling, Pawn, PlayerController};
use crate::{
    collide::{Contact, Solids},
    engine::*,
    math::{Pose, Vec3, ZERO},
    nodes,
    physics::{Blow, Physics, Role},
    script::Tick,
};

/// A dynamic pawn whose velocity jumps by this much in a tick, in m/s, may have run into something.
const JOLT: f32 = 0.45;

/// Where a pawn that is on its reset point must go instead, if anywhere.
pub(crate) type FindRoom = fn(&Graph, &Solids, Handle<Node>) -> Option<Vec3>;

/// Between the controllers and the pawns.
pub(crate) fn before_pawns(tick: &mut Tick, find_room: FindRoom) {
    tick.with_each(PlayerController::hand_over);
    tick.shared.riders.clear();
    each_pawn(tick, |tick| prepare_pawn(tick, find_room));
}

/// The same for the pawn at `tick.node` alone.
pub(crate) fn prepare_pawn(tick: &mut Tick, find_room: FindRoom) -> Option<()> {
    let number = tick.number();
    let kill_height = tick.kill_height();
    let pawn = freed_of_lost_controller(&mut tick.scene.graph, tick.node)?;
    let is_seated = pawn.seat().is_some();
    if is_seated || !pawn.riding().colliders.is_empty() {
        tick.shared.riders.push((tick.node, is_seated));
    }
    pawn.wake_if_called_on();
    if pawn.is_resting() {
        return None;
    }
    pawn.take_command(tick.node, number, tick.dt);
    if is_seated {
        seats::before_tick(pawn);
    }
    let shove = pawn.take_shove().filter(|_| !is_seated);
    // A rider falls with its vehicle, and is reset with that.
    if let Some(pose) = pawn.take_destination(if is_seated { f32::MIN } else { kill_height }) {
        send_to(tick, pose, find_room);
    }
    if let Some(shove) = shove {
        shoves::hand_over(tick, shove);
    }
    turn_body(tick);
    turn_head(tick)
}

/// After physics, between the pawns and their parts. Without a step of `physics` it only turns the heads.
pub(crate) fn after_physics(tick: &mut Tick, physics: Option<&Physics>) {
    if physics.is_some() {
        seats::carry_all(tick);
    }
    tick.shared.awake_pawns.clear();
    each_pawn(tick, |tick| {
        finish_pawn(tick, physics)?;
        tick.shared.awake_pawns.push(tick.node);
        Some(())
    });
}

/// The same for the pawn at `tick.node` alone. `None` if it is resting.
pub(crate) fn finish_pawn(tick: &mut Tick, physics: Option<&Physics>) -> Option<()> {
    if physics.map_or(Some(false), |physics| measure_motion(tick, physics))? {
        return None;
    }
    turn_head(tick);
    Some(())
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

fn freed_of_lost_controller(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Pawn> {
    let controller = pawn_at(graph, node)?.controller();
    let is_lost = controller.is_some() && graph.try_get_script_of::<PlayerController>(controller).is_err();
    let pawn = pawn_at_mut(graph, node)?;
    if is_lost {
        pawn.set_controller(Handle::NONE);
    }
    Some(pawn)
}

fn send_to(tick: &mut Tick, pose: Pose, find_room: FindRoom) -> Option<()> {
    let pawn = pawn_at(tick.graph(), tick.node)?;
    let is_reset = pose == pawn.reset_point();
    // What is mounted on another pawn stays on it.
    if is_reset && pawn.handling() == Handling::Fixed && outermost_pawn(tick.graph(), tick.node) != tick.node {
        let pose = tick.pose();
        pawn_at_mut(&mut tick.scene.graph, tick.node)?.set_motion(pose, ZERO);
        return None;
    }
    place_at_rest(tick, pose);
    seats::lose_seat(tick);
    let position = is_reset.then(|| find_room(tick.graph(), tick.solids(), tick.node))??;
    place_at_rest(tick, Pose { position, ..pose });
    pawn_at_mut(&mut tick.scene.graph, tick.node)?.set_motion(Pose { position, ..pose }, ZERO);
    Some(())
}

fn place_at_rest(tick: &mut Tick, pose: Pose) {
    tick.set_pose(pose);
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
        body.set_lin_vel(ZERO);
        body.set_ang_vel(ZERO);
        body.wake_up();
    }
}

fn turn_body(tick: &mut Tick) -> Option<()> {
    let pawn = pawn_at(tick.graph(), tick.node)
        .filter(|pawn| *pawn.use_controller_yaw || *pawn.use_controller_pitch || *pawn.use_controller_roll)?;
    let pose = tick.pose();
    let rotation = pawn.followed(pose.rotation)?;
    tick.set_pose(Pose { rotation, ..pose });
    Some(())
}

fn turn_head(tick: &mut Tick) -> Option<()> {
    let graph = &mut tick.scene.graph;
    let pawn = pawn_at(graph, tick.node)?;
    let head = *pawn.head;
    let control = pawn.view_rotation();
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
    let before = pawn.velocity();
    let carried = pawn.riding().ride.map(|ride| ride.velocity);
    let velocity = body_velocity.or(carried).unwrap_or((pose.position - pawn.last_pose().position) / tick.dt);
    pawn.note_motion(pose, velocity, tick.dt);
    let is_resting = pawn.is_resting();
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
    let is_untold = |contact: &Contact| {
        let is_of_it = |blow: &Blow| blow.pawn == contact.body && blow.contact.body == tick.node;
        !physics.blows().iter().any(|blow| is_of_it(blow) && blow.recoil.is_some())
    };
    physics.contacts(graph, tick.node).filter(is_untold).map(closing).max_by(|a, b| a.1.total_cmp(&b.1))
}
