use super::Drive;
use crate::{
    engine::*,
    math::{ease, Vec2},
    script::{Check, Live, Setting},
};
use std::f32::consts::TAU;

/// The share of the engine's torque that reaches the wheels.
const EFFICIENCY: f32 = 0.9;
/// How far above idle the clutch lets the engine run when pulling away, in rpm.
const LAUNCH_RPM: f32 = 1500.0;
/// It changes down once the lower gear would run below this share of the speed at which it changes up.
const CHANGE_DOWN: f32 = 0.75;
/// How fast the engine's speed follows that of the wheels, per second.
const REV_RATE: f32 = 12.0;

/// An engine with an automatic gearbox.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Drivetrain {
    /// Which wheels the engine turns.
    pub drive: Setting<Drive>,
    /// Points of (rpm, torque in N·m), by rising rpm. The first is idle and the last is the rev limit.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default([(900.0, 190.0), (2500.0, 280.0), (4500.0, 310.0), (6500.0, 250.0)].map(|(rpm, torque)| Vec2::new(rpm, torque)).to_vec().into())]
    pub torque_curve: Setting<Vec<Vec2>>,
    /// Engine turns for one turn of the wheels, from first gear up. Reverse is geared as first.
    #[reflect(min_value = 0.1, max_value = 1000.0)]
    #[default(vec![11.8, 7.8, 5.6, 4.3, 3.4].into())]
    pub gear_ratios: Setting<Vec<f32>>,
    /// The share of the rev limit at which it changes up at full throttle.
    #[reflect(min_value = 0.3, max_value = 0.99)]
    #[default(0.92.into())]
    pub shift_point: Setting<f32>,
    /// Seconds without drive in a gear change.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.2.into())]
    pub shift_time: Setting<f32>,
    /// Top speed in reverse, in m/s.
    #[reflect(min_value = 0.0, max_value = 200.0)]
    #[default(8.0.into())]
    pub reverse_speed: Setting<f32>,
    #[reflect(hidden)]
    live: Live<DrivetrainState>,
}

/// All that play changes of a [`Drivetrain`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct DrivetrainState {
    /// From 0 for first.
    gear: usize,
    is_reversing: bool,
    shifting_for: f32,
    rpm: f32,
}

/// What a [`Drivetrain`] is told in one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrivetrainInput {
    /// From -1 to 1. Below 0 it reverses.
    pub throttle: f32,
    /// Forward over the ground, in m/s.
    pub speed: f32,
    /// In m.
    pub wheel_radius: f32,
}

impl DrivetrainInput {
    /// From its fields.
    pub fn new(throttle: f32, speed: f32, wheel_radius: f32) -> Self {
        Self { throttle, speed, wheel_radius }
    }

    /// How fast the wheels turn the engine through this gear ratio.
    fn rpm(&self, ratio: f32) -> f32 {
        self.speed.abs() / self.wheel_radius * ratio * 60.0 / TAU
    }
}

impl DrivetrainState {
    /// From 1 up, or -1 in reverse.
    pub fn gear(&self) -> i32 {
        if self.is_reversing {
            -1
        } else {
            self.gear as i32 + 1
        }
    }

    /// The engine's speed.
    pub fn rpm(&self) -> f32 {
        self.rpm
    }
}

/// The pure step.
impl Drivetrain {
    /// Takes `state` through `dt` seconds, and returns the push at the tyres in N. It reads only the settings of `self`.
    pub fn advance(&self, state: &mut DrivetrainState, input: DrivetrainInput, dt: f32) -> f32 {
        let (Some(idle), Some(limit)) = (self.torque_curve.first(), self.torque_curve.last()) else { return 0.0 };
        if self.gear_ratios.is_empty() {
            return 0.0;
        }
        self.change_gear(state, input, limit.x, dt);
        let ratio = self.gear_ratios[state.gear];
        let slipping_rpm = (idle.x + LAUNCH_RPM * input.throttle.abs()).min(limit.x);
        let rpm = input.rpm(ratio).max(slipping_rpm);
        state.rpm += (rpm.min(limit.x) - state.rpm) * ease(REV_RATE, dt);
        let is_flat_out = rpm > limit.x || (state.is_reversing && -input.speed > *self.reverse_speed);
        if state.shifting_for > 0.0 || is_flat_out {
            return 0.0;
        }
        let torque = self.torque_at(rpm).unwrap_or(limit.y);
        input.throttle * torque * ratio * EFFICIENCY / input.wheel_radius
    }

    fn change_gear(&self, state: &mut DrivetrainState, input: DrivetrainInput, rev_limit: f32, dt: f32) {
        let top_gear = self.gear_ratios.len() - 1;
        state.is_reversing = input.throttle < 0.0 || (state.is_reversing && input.throttle == 0.0);
        state.shifting_for -= dt;
        state.gear = if state.is_reversing { 0 } else { state.gear.min(top_gear) };
        if state.shifting_for > 0.0 || state.is_reversing {
            return;
        }
        let rpm_in = |gear: usize| input.rpm(self.gear_ratios[gear]);
        let change_up_at = rev_limit * *self.shift_point * (0.6 + 0.4 * input.throttle.abs());
        if state.gear < top_gear && rpm_in(state.gear) > change_up_at {
            state.gear += 1;
            state.shifting_for = *self.shift_time;
        } else if state.gear > 0 && rpm_in(state.gear - 1) < change_up_at * CHANGE_DOWN {
            state.gear -= 1;
        }
    }

    /// `None` beyond the end of the curve.
    fn torque_at(&self, rpm: f32) -> Option<f32> {
        let span = self.torque_curve.windows(2).find(|span| span[0].x < span[1].x && rpm <= span[1].x)?;
        let share = ((rpm - span[0].x) / (span[1].x - span[0].x)).max(0.0);
        Some(span[0].y + (span[1].y - span[0].y) * share)
    }
}

/// For a script, with the state that it keeps.
impl Drivetrain {
    /// The state that it keeps.
    pub fn state(&self) -> &DrivetrainState {
        &self.live
    }

    /// The same, to change.
    pub fn state_mut(&mut self) -> &mut DrivetrainState {
        &mut self.live
    }

    /// From 1 up, or -1 in reverse.
    pub fn gear(&self) -> i32 {
        self.live.gear()
    }

    /// The engine's speed.
    pub fn rpm(&self) -> f32 {
        self.live.rpm()
    }

    /// The engine's speed as a share of the rev limit.
    pub fn revs(&self) -> f32 {
        self.rpm() / self.torque_curve.last().map_or(1.0, |limit| limit.x.max(1.0))
    }

    /// Changes gear, and returns the push at the tyres in N. Call it once a tick.
    pub fn step(&mut self, input: DrivetrainInput, dt: f32) -> f32 {
        let mut state = *self.live;
        let push = self.advance(&mut state, input, dt);
        *self.live = state;
        push
    }

    /// Goes back to first gear. Call it after a teleport.
    pub fn stop(&mut self) {
        *self.live = DrivetrainState::default();
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        let curve = &*self.torque_curve;
        if curve.iter().any(|point| point.x > 0.0 && point.y > 0.0) {
            let is_in_order = curve.is_sorted_by(|a, b| a.x < b.x);
            check.require(is_in_order, "the rpm in `torque_curve` must rise from point to point. Put them in order.");
        } else {
            check.fault(
                "`torque_curve` is empty or gives no torque, so it cannot drive. \
                Add points such as (900, 190) and (6500, 250).",
            );
        }
        let ratios = &*self.gear_ratios;
        check.require(!ratios.is_empty(), "`gear_ratios` is empty, so it cannot drive. Add one such as 11.8.");
        let is_in_order = ratios.is_sorted_by(|a, b| a > b);
        check.require(is_in_order, "`gear_ratios` must fall from first gear up. Put them in order.");
    }
}
