//! What gravity zones and water do to dynamic bodies.

use super::{buoyancy::buoy, colliders::solids_of};
use crate::{
    collide::Solids,
    engine::*,
    environment::Environment,
    math::{Capsule, Vec3, ZERO},
    motion::{BodyMotion, Mass},
    nodes,
};
use fyrox::scene::collider::{Collider, ColliderShape};

/// Gives the dynamic ones among `nodes` their forces for the coming step. Each comes with whether water acts on it.
pub(crate) fn expose(
    graph: &mut Graph,
    solids: &Solids,
    environment: &Environment,
    nodes: impl Iterator<Item = (Handle<Node>, bool)>,
    dt: f32,
) {
    if environment.gravity.is_empty() && environment.waters.is_empty() {
        return;
    }
    for (node, floats) in nodes {
        let Some((force, torque)) = forces_on(graph, solids, environment, (node, floats), dt) else { continue };
        if let Some(body) = nodes::dynamic_body_mut(graph, node).filter(|_| force != ZERO || torque != ZERO) {
            body.apply_force(force);
            body.apply_torque(torque);
            body.wake_up();
        }
    }
}

/// On top of the scene's gravity, which physics gives it.
fn forces_on(
    graph: &Graph,
    solids: &Solids,
    environment: &Environment,
    (node, floats): (Handle<Node>, bool),
    dt: f32,
) -> Option<(Vec3, Vec3)> {
    nodes::dynamic_body(graph, node).filter(|body| body.is_globally_enabled())?;
    let own = || solids_of(graph, solids, node);
    let is_near = |ball: Capsule| environment.waters.near(ball.start, ball.radius).is_some();
    let is_by_water = floats && own().any(|solid| is_near(solid.bounding_ball()));
    if !is_by_water && environment.gravity.is_empty() {
        return None;
    }
    let body = BodyMotion::of_node(graph, node, whole_mass(graph, solids, node)?)?;
    let scene_gravity = *graph.physics.gravity;
    let gravity = environment.gravity.at(body.centre(), scene_gravity);
    let further_weight = (gravity - scene_gravity) * (body.mass.kilograms * body.gravity_scale);
    let afloat = is_by_water.then(|| buoy(&body, own(), &environment.waters, gravity, dt)).flatten();
    let (force, torque) = afloat.unwrap_or_default();
    Some((further_weight + force, torque))
}

/// With its mesh colliders, each taken for a block.
fn whole_mass(graph: &Graph, solids: &Solids, node: Handle<Node>) -> Option<Mass> {
    let mut mass = Mass::of(graph, node).unwrap_or_default();
    for solid in solids_of(graph, solids, node) {
        let collider = graph.try_get_of_type::<Collider>(solid.collider).ok()?;
        let is_mesh = matches!(collider.shape(), ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_));
        let (volume, centre) = if is_mesh { solid.volume() } else { continue };
        let kilograms = volume * collider.density().unwrap_or(1.0);
        if kilograms > 0.0 {
            mass.kilograms += kilograms;
            mass.centre += (nodes::pose(graph, node).local_point(centre) - mass.centre) * (kilograms / mass.kilograms);
            mass.inertia += Mass::of_block(kilograms, Vec3::repeat(volume.cbrt() / 2.0), ZERO).inertia;
        }
    }
    (mass.kilograms > 0.0).then_some(mass)
}
