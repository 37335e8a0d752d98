//! A rigid-body pawn cannot be rewound. It runs ahead, and how far the server found it off is made good bit by bit.

use super::swing::Swing;
use crate::{
    engine::*,
    math::{ease, Pose, Quat, Vec3, ZERO},
    nodes,
};
use fyrox::core::algebra::Matrix3x4;

/// Per second.
const RATE: f32 = 6.0;
/// In m/s.
const FASTEST: f32 = 5.4;
/// An error of over so many m is no misjudgement, and one of over `STUCK.0` m for `STUCK.1` s has a wall in its way.
const LOST: f32 = 20.0;
const STUCK: (f32, f32) = (1.0, 5.0);
/// A shift in m, and a turn in radians, along one axis. Physics drops a change of 0.001 or less in a body's matrix.
const LEAST: [f32; 2] = [0.0015, 0.0025];
/// Less than this of a velocity is left, so that the body can fall asleep.
const NEGLIGIBLE: f32 = 2e-3;

/// By columns: a shift, a turn, and changes of the two velocities.
pub(super) type Change = Matrix3x4<f32>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub pose: Pose,
    pub velocities: [Vec3; 2],
}

impl Motion {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let body = nodes::dynamic_body(graph, node)?;
        Some(Self { pose: nodes::pose(graph, node), velocities: [body.lin_vel(), body.ang_vel()] })
    }

    fn change_to(&self, other: &Self) -> Change {
        let turn = (other.pose.rotation * self.pose.rotation.inverse()).scaled_axis();
        let [linear, angular] = [0, 1].map(|place| other.velocities[place] - self.velocities[place]);
        Change::from_columns(&[other.pose.position - self.pose.position, turn, linear, angular])
    }
}

#[derive(Default)]
pub(super) struct Easing {
    /// The sum of all that has been made good.
    pub applied: Change,
    /// Set when it gives up easing. What was noted of the body before that says nothing of it now.
    pub has_begun_afresh: bool,
    /// The last that was heard of, and how much of that is left.
    error: Change,
    pending: Change,
    /// For each number of that.
    swings: [Swing; 12],
    /// The shares of the shift and the turn that were too small to make yet.
    owed: [Vec3; 2],
    far_for: f32,
    is_sudden: bool,
}

impl Easing {
    /// The server has `theirs` where the client had `ours`, when `applied` had been made good.
    pub fn hear(&mut self, theirs: &Motion, (ours, applied): &(Motion, Change), has_teleported: bool) {
        self.error = ours.change_to(theirs);
        self.pending = self.error - (self.applied - applied);
        self.is_sudden = has_teleported;
    }

    pub fn forget(&mut self) {
        self.error = Change::zeros();
        self.pending = Change::zeros();
    }

    /// Makes good one tick's share, and returns how many m that has moved the body.
    pub fn apply(&mut self, graph: &mut Graph, node: Handle<Node>, dt: f32) -> f32 {
        let Some(now) = Motion::of(graph, node) else { return 0.0 };
        let distance = self.pending.column(0).norm();
        self.far_for = if self.error.column(0).norm() > STUCK.0 { self.far_for + dt } else { 0.0 };
        if self.far_for >= STUCK.1 {
            // The wall has undone what was made good.
            *self = Self { pending: self.error, is_sudden: true, has_begun_afresh: true, ..Self::default() };
        }
        let is_eased = !std::mem::take(&mut self.is_sudden) && distance < LOST;
        let step = if is_eased { self.share(dt) } else { self.pending };
        if step.columns(0, 2).amax() == 0.0 && self.pending.columns(2, 2).amax() < NEGLIGIBLE {
            return 0.0;
        }
        let [shift, turn, linear, angular]: [Vec3; 4] = std::array::from_fn(|place| step.column(place).into());
        let rotation = Quat::from_scaled_axis(turn) * now.pose.rotation;
        nodes::set_pose(graph, node, Pose { position: now.pose.position + shift, rotation });
        if let Some(body) = nodes::dynamic_body_mut(graph, node) {
            body.set_lin_vel(now.velocities[0] + linear);
            body.set_ang_vel(now.velocities[1] + angular);
        }
        self.pending -= step;
        self.applied += step;
        shift.norm()
    }

    fn share(&mut self, dt: f32) -> Change {
        let mut step = self.pending;
        for (error, swing) in step.iter_mut().zip(&mut self.swings) {
            *error *= ease(RATE * swing.trust(*error, dt), dt);
        }
        for (place, (owed, least)) in self.owed.iter_mut().zip(LEAST).enumerate() {
            *owed = if self.pending.column(place).amax() > least { *owed + step.column(place) } else { ZERO };
            step.set_column(place, &if owed.amax() >= least { std::mem::take(owed) } else { ZERO });
        }
        step.set_column(0, &Vec3::from(step.column(0)).cap_magnitude(FASTEST * dt));
        step
    }
}
