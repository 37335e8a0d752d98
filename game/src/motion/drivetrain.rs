use crate::{
    engine::*,
    math::{ease, Vec2},
    script::{Check, Live, Setting},
};
use std::f32::consts::TAU;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The share of the engine's torque that reaches the wheels.
const EFFICIENCY: f32 = 0.9;
/// How far above idle the clutch lets the engine run when pulling away, in rpm.
const LAUNCH_RPM: f32 = 1500.0;

/// Which wheels the engine turns.
#[derive(
    AsRefStr, Clone, Copy, Debug, Default, EnumString, Eq, PartialEq, Reflect, TypeUuidProvider, VariantNames, Visit,
)]
#[type_uuid(id = "1d8e4b77-92c5-4a03-b6f1-58c3e07a9d24")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Drive {
    /// The front pair.
    Front,
    /// The rear pair.
    #[default]
    Rear,
    /// All four.
    All,
}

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
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    gear: u32,
    is_reversing: bool,
    shifting_for: f32,
    shown_rpm: f32,
}

impl Drivetrain {
    /// From 1 up, or -1 in reverse.
    pub fn gear(&self) -> i32 {
        if self.live.is_reversing {
            -1
        } else {
            self.live.gear as i32 + 1
        }
    }

    /// The engine's speed.
    pub fn rpm(&self) -> f32 {
        self.live.shown_rpm
    }

    /// The engine's speed as a share of the rev limit.
    pub(crate) fn revs(&self) -> f32 {
        self.rpm() / self.torque_curve.last().map_or(1.0, |limit| limit.x.max(1.0))
    }

    /// Changes gear, and returns the push at the tyres in N. A negative `throttle` reverses.
    pub(crate) fn push(&mut self, throttle: f32, speed: f32, wheel_radius: f32, dt: f32) -> f32 {
        let (Some(idle), Some(limit), Some(top_gear)) =
            (self.torque_curve.first(), self.torque_curve.last(), self.gear_ratios.len().checked_sub(1))
        else {
            return 0.0;
        };
        let state = &mut *self.live;
        let rpm_in = |gear: usize| speed.abs() / wheel_radius * self.gear_ratios[gear] * 60.0 / TAU;
        let change_up_at = limit.x * *self.shift_point * (0.6 + 0.4 * throttle.abs());
        state.is_reversing = throttle < 0.0 || (state.is_reversing && throttle == 0.0);
        state.shifting_for -= dt;
        let mut gear = if state.is_reversing { 0 } else { (state.gear as usize).min(top_gear) };
        if state.shifting_for <= 0.0 && !state.is_reversing {
            if gear < top_gear && rpm_in(gear) > change_up_at {
                (gear, state.shifting_for) = (gear + 1, *self.shift_time);
            } else if gear > 0 && rpm_in(gear - 1) < change_up_at * 0.75 {
                gear -= 1;
            }
        }
        state.gear = gear as u32;
        let rpm = rpm_in(gear).max((idle.x + LAUNCH_RPM * throttle.abs()).min(limit.x));
        state.shown_rpm += (rpm.min(limit.x) - state.shown_rpm) * ease(12.0, dt);
        let is_flat_out = rpm > limit.x || (state.is_reversing && -speed > *self.reverse_speed);
        if state.shifting_for > 0.0 || is_flat_out {
            return 0.0;
        }
        let mut spans = self.torque_curve.windows(2).filter(|span| span[0].x < span[1].x);
        let torque = spans.find(|span| rpm <= span[1].x).map_or(limit.y, |span| {
            span[0].y + (span[1].y - span[0].y) * ((rpm - span[0].x) / (span[1].x - span[0].x)).max(0.0)
        });
        throttle * torque * self.gear_ratios[gear] * EFFICIENCY / wheel_radius
    }

    pub(crate) fn stop(&mut self) {
        *self.live = State::default();
    }

    pub(crate) fn check(&self, check: &mut Check) {
        let curve = &*self.torque_curve;
        if check.require(curve.iter().any(|point| point.x > 0.0 && point.y > 0.0), "`torque_curve` is empty or gives no torque, so it cannot drive. Add points such as (900, 190) and (6500, 250).") {
            check.require(curve.is_sorted_by(|a, b| a.x < b.x), "the rpm in `torque_curve` must rise from point to point. Put them in order.");
        }
        if check
            .require(!self.gear_ratios.is_empty(), "`gear_ratios` is empty, so it cannot drive. Add one such as 11.8.")
        {
            check.require(
                self.gear_ratios.is_sorted_by(|a, b| a > b),
                "`gear_ratios` must fall from first gear up. Put them in order.",
            );
        }
    }
}
