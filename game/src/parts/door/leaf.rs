//! The part of a door that moves.

use fyrox::scene::{
    collider::ColliderShape,
    rigidbody::{RigidBody, RigidBodyMassPropertiesType, RigidBodyType},
};
use pawnkit::{control::pawn_at, environment::Volume, nodes, prelude::*};

/// The gap that it leaves to what is in its way, in m.
const CLEARANCE: f32 = 0.02;
/// In kg, to outweigh any collider. Nothing else depends on a kinematic body's mass.
const HINGE_MASS: f32 = 1e9;
const MOST_LANES: f32 = 64.0;
/// The share of a move that must be towards a thing for that to be in the way. Less only slides past it.
const LEAST_APPROACH: f32 = 0.1;
/// A point that is nearer to the leaf, in m, is in it.
const INSIDE: f32 = 1e-5;

/// The pose and full extents of the box of its first collider, or else of the box round that.
pub fn block_of(graph: &Graph, leaf: Handle<Node>) -> (Pose, Vec3) {
    if let Some((collider, ColliderShape::Cuboid(shape))) = nodes::first_collider(graph, leaf) {
        return (nodes::pose(graph, collider), shape.half_extents * 2.0);
    }
    let drawn = nodes::drawn_bounds(graph, leaf).map(|bounds| (bounds.center().into(), bounds.half_extents() * 2.0));
    drawn.unwrap_or((nodes::pose(graph, leaf), Vec3::repeat(1.0)))
}

pub fn volume_of(graph: &Graph, leaf: Handle<Node>) -> Volume {
    let (pose, size) = block_of(graph, leaf);
    Volume::Box { pose, size }
}

/// Physics turns a body about its centre of mass, so that is put on the hinge.
pub fn hinge_at_origin(graph: &mut Graph, leaf: Handle<Node>) {
    let centred = RigidBodyMassPropertiesType::Additional { center_of_mass: ZERO, principal_inertia: ZERO };
    let body = graph.try_get_mut_of_type::<RigidBody>(leaf).ok();
    if let Some(body) = body.filter(|body| body.body_type() == RigidBodyType::KinematicVelocityBased) {
        body.set_mass(HINGE_MASS);
        body.set_mass_properties_type(centred);
    }
}

/// Whether a pawn or a loose body is in its way to `goal`. Walls are not: a door slides into them.
pub fn is_blocked(tick: &Tick, leaf: Handle<Node>, goal: Pose) -> bool {
    let graph = tick.graph();
    let step = goal * nodes::pose(graph, leaf).inverse();
    let (pose, size) = block_of(graph, leaf);
    let mut is_blocked = false;
    for lane in lanes(pose, size) {
        let motion = step.point(lane.centre()) - lane.centre();
        tick.solids().contacts(lane, motion.norm() + CLEARANCE, Filter::ignoring(tick.node), |contact| {
            // The lanes are round where the leaf is flat, so their normals would have it catch on what leans on it.
            let within = contact.point - contact.normal * CLEARANCE;
            let towards = (within - Volume::Box { pose, size }.nearest(within)).try_normalize(INSIDE);
            let approach = motion.dot(&towards.unwrap_or(-contact.normal));
            let is_loose =
                || pawn_at(graph, contact.body).is_some() || nodes::dynamic_body(graph, contact.body).is_some();
            is_blocked |= approach > motion.norm() * LEAST_APPROACH && contact.gap < approach + CLEARANCE && is_loose();
        });
    }
    is_blocked
}

/// Gives it the velocities that take it to `goal` in one tick, so that what touches it is carried.
pub fn drive(tick: &mut Tick, leaf: Handle<Node>, goal: Option<Pose>) {
    let now = nodes::pose(tick.graph(), leaf);
    let Ok(body) = tick.scene.graph.try_get_mut_of_type::<RigidBody>(leaf) else { return };
    let velocity = goal.map_or(ZERO, |goal| (goal.position - now.position) / tick.dt);
    let spin = goal.map_or(ZERO, |goal| (goal.rotation * now.rotation.inverse()).scaled_axis() / tick.dt);
    if (body.lin_vel(), body.ang_vel()) != (velocity, spin) {
        body.set_lin_vel(velocity);
        body.set_ang_vel(spin);
    }
}

/// Capsules that fill a box: as thick as it is, along its length and side by side across it.
fn lanes(pose: Pose, size: Vec3) -> impl Iterator<Item = Capsule> {
    let mut axes = [0, 1, 2];
    axes.sort_by(|&one, &other| size[one].total_cmp(&size[other]));
    let radius = size[axes[0]] / 2.0;
    let [across, along] = [axes[1], axes[2]].map(|axis| Vec3::ith(axis, size[axis] / 2.0 - radius));
    let steps = (across.norm() / radius).ceil().min(MOST_LANES) as i32;
    (-steps..=steps).map(move |step| {
        let middle = across * step as f32 / steps.max(1) as f32;
        Capsule { start: pose.point(middle - along), end: pose.point(middle + along), radius }
    })
}
