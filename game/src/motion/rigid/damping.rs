//! Physics damps a body's velocity only after it has moved it, so a damped body outruns its own speed:
//! by a tenth, at a damping of 10 and 60 ticks a second.

use super::Mass;
use crate::{
    math::{Vec3, ZERO},
    nodes,
    script::Tick,
};

/// Makes the script's body go as far in this tick as if it were damped all the way through, which physics does not.
/// The accelerations are those that it is being given. Its velocity after the tick is left as it would be.
pub fn damp_evenly(tick: &mut Tick, mass: Mass, acceleration: Vec3, turn_acceleration: Vec3) {
    let dt = tick.dt;
    let rotation = tick.pose().rotation;
    let substeps = tick.graph().physics.integration_parameters.num_solver_iterations as f32;
    let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node).filter(|_| substeps > 1.0) else {
        return;
    };
    // A force counts towards the move with (n + 1) / 2n of its effect, and an impulse with all of it.
    let lag = |velocity: Vec3, damping: f32| {
        velocity * (damping * dt / (1.0 + damping * dt) * (substeps + 1.0) / (substeps - 1.0))
    };
    let impulse = lag(body.lin_vel() + acceleration * dt, body.lin_damping()) * mass.kilograms;
    if impulse != ZERO {
        body.apply_impulse(-impulse);
        body.apply_force(impulse / dt);
    }
    let spin = lag(body.ang_vel() + turn_acceleration * dt, body.ang_damping());
    if spin != ZERO {
        let twist = rotation * (mass.inertia * rotation.inverse_transform_vector(&spin));
        body.apply_torque_impulse(-twist);
        body.apply_torque(twist / dt);
    }
}
