//! Riding along, and getting out. `tick.node` is the rider's throughout.

use super::way_out::{footing_at, way_out, SEAT_HEIGHT};
use crate::{
    control::{pawn::Ride, pawn_at, pawn_at_mut, pawn_holding, Pawn, PlayerController},
    engine::*,
    input::Action,
    math::{Angles, Capsule, Pose, Vec3, UP, ZERO},
    motion::Up,
    nodes,
    script::{EventKind, Seated, Subject, Tick},
};

/// Slower than this, in m/s, a vehicle stands: the HUD offers to get out, and the seat's `exit` is safe.
const STANDING: f32 = 1.5;
/// A rider that leaves more slowly than this, in m/s, is not thrown.
const LEAST_THROW: f32 = 0.05;
const NO_ROOM: &str = "There is no room to get out";

/// Once a rider has its command: all that it can do is look about and ask to get out.
pub(in crate::control) fn before_tick(pawn: &mut Pawn) {
    if pawn.intent().was_pressed(Action::USE) {
        pawn.get_out();
    }
    pawn.drop_intent();
}

/// For a rider that has been put somewhere else.
pub(in crate::control) fn lose_seat(tick: &mut Tick) {
    if let Some(ride) =
        pawn_at(tick.graph(), tick.node).and_then(|pawn| pawn.riding().ride).filter(|_| tick.has_authority())
    {
        release(tick, ride);
    }
}

/// After physics, when every vehicle has moved.
pub(in crate::control) fn carry_all(tick: &mut Tick) {
    for index in 0..tick.shared.riders.len() {
        tick.node = tick.shared.riders[index].0;
        match pawn_at(tick.graph(), tick.node).map(|pawn| pawn.riding().ride) {
            Some(Some(ride)) => ride_on(tick, ride),
            // By now physics has moved it out of the vehicle, and will not sweep it through that.
            Some(None) => make_solid(tick),
            None => {}
        }
    }
}

fn ride_on(tick: &mut Tick, ride: Ride) {
    if !nodes::is_live(tick.graph(), ride.seat) {
        if tick.has_authority() {
            let spot = footing_at(tick.solids(), ride.pose, standing_shape(tick), up_at(tick, ride.pose.position));
            put_down(tick, ride, spot);
        }
        return;
    }
    let ride = carry(tick, ride);
    let graph = tick.graph();
    let is_dead = |node: Handle<Node>| pawn_at(graph, node).is_some_and(Pawn::is_dead);
    let is_forced = [tick.node, ride.vehicle, ride.carrier].into_iter().any(is_dead);
    let driver = pawn_at(graph, ride.vehicle).filter(|vehicle| vehicle.is_possessed() && ride.is_playable);
    let is_asked = ride.wants_out || driver.is_some_and(|vehicle| vehicle.intent().was_pressed(Action::USE));
    let audience = if driver.is_some() { ride.vehicle } else { tick.node };
    let is_standing = ride.velocity.norm() < STANDING;
    let is_told = pawn_at(graph, audience).is_some_and(|pawn| tick.is_here(pawn.controller()));
    if tick.has_authority() && (is_forced || (is_asked && tick.number() > ride.since)) {
        let shape = standing_shape(tick);
        let up = up_at(tick, ride.pose.position);
        let exit = if is_standing { ride.exit } else { Handle::NONE };
        let spot = way_out(graph, tick.solids(), (ride.seat, exit), shape, up, tick.environment());
        match spot.or_else(|| is_forced.then(|| footing_at(tick.solids(), ride.pose, shape, up))) {
            Some(spot) => put_down(tick, ride, spot),
            None => _ = tick.hud_for(audience).message(NO_ROOM),
        }
    } else if is_standing && tick.is_presented() && is_told {
        tick.hud_for(audience).prompt("Use", Action::USE).label("Get out").lasting(0.0);
    }
}

/// Puts it where its seat is now. Returns the ride as it was asked to go on.
pub(super) fn carry(tick: &mut Tick, before: Ride) -> Ride {
    let graph = tick.graph();
    let pose = nodes::pose(graph, before.seat);
    let of_body = nodes::dynamic_body(graph, before.carrier).map(|body| body.lin_vel());
    let velocity = of_body.or(pawn_at(graph, before.carrier).map(Pawn::velocity));
    let velocity = velocity.unwrap_or((pose.position - before.pose.position) / tick.dt);
    let controller = pawn_at(graph, before.vehicle).map_or(Handle::NONE, Pawn::controller);
    let ride = Ride { pose, velocity, controller, ..before };
    tick.set_pose(pose * Pose::from(UP * -SEAT_HEIGHT));
    if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, tick.node) {
        if !*pawn.view_follows_body {
            pawn.turn_view(pawn.up().yaw_of(pose.rotation * before.pose.rotation.inverse()));
        }
        pawn.riding_mut().ride = Some(Ride { wants_out: false, ..ride });
    }
    ride
}

fn put_down(tick: &mut Tick, ride: Ride, spot: Pose) {
    let view = pawn_at(tick.graph(), ride.vehicle).map(Pawn::view_rotation);
    tick.set_pose(spot);
    if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, tick.node) {
        pawn.set_motion(Pose { position: spot.position - ride.velocity * tick.dt, ..spot }, ride.velocity);
        if let Some(view) = view {
            pawn.set_control_rotation(Angles { roll: 0.0, ..pawn.in_frame(view) });
        }
        if ride.velocity.norm() > LEAST_THROW {
            pawn.launch(ride.velocity);
        }
    }
    release(tick, ride);
}

fn release(tick: &mut Tick, ride: Ride) {
    let rider = tick.node;
    let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, rider) else { return };
    pawn.riding_mut().ride = None;
    pawn.disturb();
    tick.shared.riders.iter_mut().filter(|(other, _)| *other == rider).for_each(|(_, is_seated)| *is_seated = false);
    if ride.is_playable {
        let is_gone = !nodes::is_live(tick.graph(), ride.vehicle);
        tick.with_script(ride.controller, |controller: &mut PlayerController, tick| {
            if is_gone || controller.pawn() == ride.vehicle {
                controller.take(tick, rider);
            }
        });
    }
    let vehicle = pawn_holding(tick.graph(), ride.seat);
    tick.send(Seated { rider, seat: ride.seat, vehicle, is_in: false });
    tick.record(EventKind::Unseat, Subject::Node(rider), vehicle, tick.pose().position, ZERO);
}

fn make_solid(tick: &mut Tick) {
    let graph = &mut tick.scene.graph;
    let colliders = pawn_at_mut(graph, tick.node).map(|pawn| std::mem::take(&mut pawn.riding_mut().colliders));
    for collider in colliders.into_iter().flatten() {
        if let Ok(node) = graph.try_get_node_mut(collider) {
            node.set_enabled(true);
            graph.update_hierarchical_data_for_descendants(collider);
            tick.shared.solids.notice(graph, collider);
        }
    }
    tick.shared.solids.settle();
}

fn standing_shape(tick: &Tick) -> Capsule {
    let riding = pawn_at(tick.graph(), tick.node).map(Pawn::riding);
    riding.map_or(Capsule::ball(ZERO, 0.0), |it| Capsule { start: it.ends[0], end: it.ends[1], radius: it.radius })
}

fn up_at(tick: &Tick, point: Vec3) -> Up {
    Up::along(-tick.gravity_at(point)).unwrap_or_default()
}
