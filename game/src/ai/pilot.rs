//! Getting a pawn to a point, knowing only its [`Handling`] and how it has been moving.

use crate::{
    control::{Handling, Pawn},
    engine::*,
    input::Intent,
    math::{direction, ease, horizontal, wrap_degrees, Angles, Pose, Vec2, Vec3, ZERO},
};

/// Degrees off course at which it steers as hard as it can.
const FULL_STEER_ERROR: f32 = 12.0;
/// How many seconds ahead it judges its turn, which stops it swinging past.
const STEER_FORESIGHT: f32 = 0.2;
/// The share of cruise speed at which it takes a sharp turn.
const TURNING_PACE: f32 = 0.3;
/// Seconds of pushing without moving after which it backs off.
const STUCK_AFTER: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// From the pawn.
    pub offset: Vec3,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Pilot {
    last_yaw: Option<f32>,
    /// What it has learnt to push with to hold its speed against drag, wind or a hill.
    trim: Vec3,
    stuck_for: f32,
    backing_for: f32,
    /// Degrees turned with the goal off to one side. A full circle means it is too near to turn into.
    circled: f32,
    straight_for: f32,
}

impl Pilot {
    pub fn intent(&mut self, pawn: &Pawn, pose: &Pose, goal: Goal, dt: f32) -> Intent {
        match pawn.handling() {
            Handling::Walks | Handling::Glides => self.stroll(pawn, goal, dt),
            Handling::Drives | Handling::Flies => self.steer(pawn, pose, goal, dt),
            Handling::Fixed => look_along(pawn, Angles::facing(goal.offset), dt),
        }
    }

    fn stroll(&mut self, pawn: &Pawn, goal: Goal, dt: f32) -> Intent {
        let heading = Angles::from_yaw(Angles::facing(goal.offset).yaw);
        let mut intent = look_along(pawn, heading, dt);
        let shortfall = (goal.speed - pawn.velocity().dot(&direction(goal.offset))) / goal.speed.max(1.0);
        self.trim.z = (self.trim.z + shortfall * 3.0 * dt).clamp(0.0, 1.0);
        let view = Angles::from_yaw(pawn.control_rotation().yaw + intent.look.x);
        let push = if goal.speed > 0.0 { self.trim.z } else { 0.0 };
        intent.movement = view.rotation().inverse() * direction(goal.offset) * push;
        intent
    }

    fn steer(&mut self, pawn: &Pawn, pose: &Pose, goal: Goal, dt: f32) -> Intent {
        let (yaw, velocity, flies) = (pose.angles().yaw, pawn.velocity(), pawn.handling() == Handling::Flies);
        let turned = wrap_degrees(yaw - self.last_yaw.replace(yaw).unwrap_or(yaw));
        let (nose, way) = (direction(horizontal(pose.forward())), direction(horizontal(goal.offset)));
        let off_course = wrap_degrees(Angles::facing(way).yaw - yaw);

        // What it slides sideways by, from wind or momentum, is met by pointing the other way.
        let drift = horizontal(velocity) - nose * velocity.dot(&nose);
        let aim = way * goal.speed.max(1.0) - (drift - way * drift.dot(&way)) * if flies { 2.0 } else { 1.0 };
        let error = wrap_degrees(Angles::facing(aim).yaw - yaw) - turned / dt * STEER_FORESIGHT;
        let mut steer = (error / FULL_STEER_ERROR).clamp(-1.0, 1.0);

        let pace = (1.0 - (off_course.abs() - 15.0) / 45.0).clamp(TURNING_PACE, 1.0);
        let level_share = horizontal(goal.offset).norm() / goal.offset.norm().max(1e-3);
        let wanted = goal.speed * pace * level_share;
        let speed = if off_course.abs() < 60.0 { velocity.dot(&way) } else { velocity.dot(&nose) };
        let climb = (goal.offset.y * 1.2).clamp(-goal.speed.max(1.0), goal.speed.max(1.0));
        let shortfall = Vec3::new(0.0, climb - velocity.y, wanted - speed);
        self.trim = (self.trim + shortfall * (0.3 * dt)).map(|trim| trim.clamp(-0.8, 0.8));
        let mut push = (self.trim + shortfall * 0.25).map(|push| push.clamp(-1.0, 1.0));
        if goal.speed == 0.0 && !flies {
            (push.z, steer, self.trim) = (if speed > 0.6 { -1.0 } else { 0.0 }, 0.0, ZERO);
        }

        self.circled = if off_course.abs() > 25.0 { self.circled + turned } else { 0.0 };
        if self.circled.abs() > 330.0 {
            (self.circled, self.straight_for) = (0.0, 3.0);
        }
        let is_stuck = push.z > 0.2 && velocity.norm() < 0.05 && turned.abs() < dt;
        self.stuck_for = if is_stuck { self.stuck_for + dt } else { 0.0 };
        if self.stuck_for > STUCK_AFTER {
            self.backing_for = 1.8;
        }
        (self.straight_for, self.backing_for) = (self.straight_for - dt, self.backing_for - dt);
        if self.backing_for > 0.0 {
            (steer, push.z) = (-steer, -0.6);
        } else if self.straight_for > 0.0 {
            steer = 0.0;
        }
        Intent::moving([steer, if flies { push.y } else { 0.0 }, push.z])
    }
}

fn look_along(pawn: &Pawn, angles: Angles, dt: f32) -> Intent {
    let view = pawn.control_rotation();
    let mut intent = Intent::default();
    intent.look = Vec2::new(wrap_degrees(angles.yaw - view.yaw), angles.pitch - view.pitch) * ease(8.0, dt);
    intent
}
