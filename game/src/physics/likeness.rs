//! Describing bodies and colliders to the physics library, as the engine does.
//! Each has a number, its build, that changes with all that it was made from.

use super::colliders::{collider_of, solids_and_sensors_of};
use crate::{
    collide::{to_parry, Nature, Solid, Solids},
    engine::*,
    nodes,
};
use fyrox::{
    fxhash::FxHasher,
    scene::{
        collider::InteractionGroups,
        rigidbody::{RigidBody, RigidBodyMassPropertiesType},
    },
};
use rapier3d::prelude as rapier;
use std::hash::{Hash, Hasher};

/// A dynamic body, and its build with its colliders.
pub(super) fn body_like(graph: &Graph, solids: &Solids, body: &RigidBody) -> (rapier::RigidBodyBuilder, u64) {
    let locks = [body.is_x_rotation_locked(), body.is_y_rotation_locked(), body.is_z_rotation_locked()];
    let mut build = FxHasher::default();
    (locks, body.is_translation_locked(), body.dominance(), body.mass().to_bits()).hash(&mut build);
    let mut builder = rapier::RigidBodyBuilder::dynamic()
        .can_sleep(false)
        .dominance_group(body.dominance())
        .additional_mass(body.mass())
        .enabled_rotations(!locks[0], !locks[1], !locks[2]);
    if body.is_translation_locked() {
        builder = builder.lock_translations();
    }
    if let RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia } = body.mass_properties_type() {
        hash_numbers(center_of_mass.iter().chain(&principal_inertia), &mut build);
        let mass = rapier::MassProperties::new(to_parry(center_of_mass), body.mass(), to_parry(principal_inertia));
        builder = builder.additional_mass_properties(mass);
    }
    for solid in solids_and_sensors_of(graph, solids, body.handle()) {
        let local = nodes::local_pose(&graph[solid.collider]);
        hash_numbers(local.position.iter().chain(&local.rotation.coords), &mut build);
        hash_collider(graph, solid, &mut build);
    }
    (builder, build.finish())
}

pub(super) fn colliders_of(graph: &Graph, solids: &Solids, body: &RigidBody) -> Vec<rapier::ColliderBuilder> {
    let placed = |solid: &Solid| {
        let collider =
            collider_like(graph, solid)?.position(nodes::local_pose(&graph[solid.collider]).isometry().into());
        Some(collider.active_hooks(rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS))
    };
    solids_and_sensors_of(graph, solids, body.handle()).filter_map(placed).collect()
}

pub(super) fn build_of(graph: &Graph, solid: &Solid) -> u64 {
    let mut build = FxHasher::default();
    hash_collider(graph, solid, &mut build);
    build.finish()
}

fn hash_numbers<'a>(numbers: impl IntoIterator<Item = &'a f32>, hasher: &mut FxHasher) {
    numbers.into_iter().for_each(|number| number.to_bits().hash(hasher));
}

fn hash_collider(graph: &Graph, solid: &Solid, hasher: &mut FxHasher) {
    let Some(collider) = collider_of(graph, solid) else { return };
    let groups = [collider.collision_groups(), collider.solver_groups()].map(|all| (all.memberships.0, all.filter.0));
    let rules = [collider.friction_combine_rule() as u8, collider.restitution_combine_rule() as u8];
    (solid.revision, solid.is_moving(), solid.is_sensor, groups, rules).hash(hasher);
    hash_numbers(&[collider.friction(), collider.restitution(), collider.density().unwrap_or(1.0)], hasher);
}

pub(super) fn collider_like(graph: &Graph, solid: &Solid) -> Option<rapier::ColliderBuilder> {
    let collider = collider_of(graph, solid)?;
    let groups = |groups: InteractionGroups| {
        let [memberships, filter] = [groups.memberships.0, groups.filter.0].map(rapier::Group::from_bits_retain);
        rapier::InteractionGroups::new(memberships, filter, Default::default())
    };
    // Scenery needs no mass, and that of a large mesh takes long to work out.
    let density = if solid.nature == Nature::Loose { collider.density().unwrap_or(1.0) } else { 0.0 };
    let builder = rapier::ColliderBuilder::new(solid.physical_shape())
        .user_data(solid.collider.encode_to_u128())
        .density(density)
        .sensor(solid.is_sensor)
        .friction(collider.friction())
        .friction_combine_rule(collider.friction_combine_rule().into())
        .restitution(collider.restitution())
        .restitution_combine_rule(collider.restitution_combine_rule().into())
        .collision_groups(groups(collider.collision_groups()))
        .solver_groups(groups(collider.solver_groups()));
    Some(builder)
}

/// The scene's own.
pub(super) fn parameters(graph: &Graph, dt: f32) -> rapier::IntegrationParameters {
    let own = &*graph.physics.integration_parameters;
    rapier::IntegrationParameters {
        dt: own.dt.filter(|&dt| dt > 0.0).unwrap_or(dt),
        length_unit: own.length_unit,
        warmstart_coefficient: own.warmstart_coefficient,
        normalized_allowed_linear_error: own.allowed_linear_error,
        normalized_max_corrective_velocity: own.normalized_max_corrective_velocity,
        normalized_prediction_distance: own.prediction_distance,
        num_solver_iterations: own.num_solver_iterations,
        num_internal_pgs_iterations: own.num_internal_pgs_iterations,
        num_internal_stabilization_iterations: own.num_internal_stabilization_iterations,
        ..Default::default()
    }
}
