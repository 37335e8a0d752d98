//! Working out what scripts did to a body, from the step that the engine made for it without contacts.

use crate::{engine::*, math::Vec3};

pub(super) struct FreeStep {
    dt: f32,
    /// The share of a force's effect that comes too late to move the body in this step.
    late_share: f32,
    /// An impulse that gives less speed than this may be rounding in the move.
    least_kick: f32,
}

impl FreeStep {
    /// `magnitude` is that of the numbers whose difference is the move.
    pub fn of(graph: &Graph, dt: f32, magnitude: f32) -> Self {
        let substeps = graph.physics.integration_parameters.num_solver_iterations.max(2) as f32;
        let late_share = (substeps - 1.0) / (2.0 * substeps);
        Self { dt, late_share, least_kick: 8.0 * f32::EPSILON * magnitude.max(1.0) / (dt * late_share) }
    }

    /// The velocity once impulses have acted, and the acceleration by forces. It serves for spin too.
    pub fn split(&self, before: Vec3, moved: Vec3, after: Vec3, damping: f32) -> (Vec3, Vec3) {
        let undamped = after * (1.0 + damping * self.dt);
        let by_forces = (undamped - moved / self.dt) / self.late_share;
        let kick = undamped - by_forces - before;
        // A move that no push explains was cut short, or was over half a turn.
        let is_plausible =
            by_forces.norm() <= 4.0 * ((undamped - before).norm() + undamped.norm() * damping * self.dt) + 1.0;
        let start = if kick.norm() > self.least_kick && is_plausible { before + kick } else { before };
        (start, (undamped - start) / self.dt)
    }
}
