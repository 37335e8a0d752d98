//! Looking and firing one way while it goes another.

use pawnkit::{
    control::{outermost_pawn, Command},
    nodes,
    prelude::*,
    projectile::Weapon,
};

/// How fast its view turns to the point, per second.
const TURN_RATE: f32 = 10.0;
/// It fires within so many degrees of the point.
const ON_TARGET: f32 = 12.0;
/// It keeps its shots so many m clear of what it is mounted on.
const CLEARANCE: f32 = 0.05;

/// What does as `intent` would, but looks from `eye` at `aim`, if there is one.
pub fn aimed(pawn: &Pawn, eye: Pose, mut intent: Intent, aim: Option<Vec3>, is_firing: bool, dt: f32) -> Command {
    let unaimed = pawn.looked(intent.look);
    let mut view = unaimed;
    let mut is_on_target = true;
    if let Some(point) = aim {
        let now = pawn.control_rotation();
        let wanted = Angles::facing(pawn.frame().inverse() * (point - eye.position));
        intent.look = Vec2::new(wrap_degrees(wanted.yaw - now.yaw), wanted.pitch - now.pitch) * ease(TURN_RATE, dt);
        view = pawn.looked(intent.look);
        is_on_target = eye.forward().angle(&(point - eye.position)).to_degrees() < ON_TARGET;
        if matches!(pawn.handling(), Handling::Walks | Handling::Glides) {
            intent.movement = Angles::from_yaw(unaimed.yaw - view.yaw).rotation() * intent.movement;
        }
    }
    if is_firing && is_on_target {
        // A press in each tick keeps a weapon that is not automatic firing too.
        intent.press(Action::FIRE);
    }
    let mut command = Command::new(intent, view);
    command.aim = aim;
    command
}

/// Whether the vehicle that `pawn` is mounted on is before one of its weapons: as that points, or on the way to `aim`.
pub fn would_hit_its_mount(tick: &Tick, pawn: Handle<Node>, aim: Option<Vec3>) -> bool {
    let graph = tick.graph();
    let mount = outermost_pawn(graph, pawn);
    let is_blocked = |muzzle: Pose| {
        let ball = Capsule::ball(muzzle.position, CLEARANCE);
        let ends = aim.into_iter().chain([muzzle.point(FORWARD * Command::AIM_RANGE)]);
        ends.filter_map(|end| tick.solids().sweep(ball, end - muzzle.position, Filter::ignoring(pawn)))
            .any(|hit| hit.contact.body == mount)
    };
    let mut weapons = tick.all::<Weapon>().filter(|&(node, _)| nodes::lineage(graph, node).any(|above| above == pawn));
    mount != pawn && weapons.any(|(node, _)| is_blocked(nodes::pose(graph, node)))
}
