use super::{state::MOST_WHEELS, WheelsState};
use crate::{
    engine::*,
    script::{Live, Setting},
};
use std::f32::consts::TAU;

/// Four or more sprung wheels with tyres, on the rigid body that the script is on.
/// Springs are given as a frequency, so they suit any mass.
///
/// A script calls [`Self::measure`] in `start`, [`Self::step`] in `tick` and [`Self::show`] in `present`, as
/// [`Car`](crate::pawns::Car) does. The step wraps [`Self::advance`], which needs no node.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Wheels {
    /// A child at the centre of the front left wheel, with the car at rest. Play steers, spins and lifts it.
    pub front_left: Setting<Handle<Node>>,
    /// The same for the front right wheel. For a single wheel in front, pick the same node again.
    pub front_right: Setting<Handle<Node>>,
    /// The same for the rear left wheel.
    pub rear_left: Setting<Handle<Node>>,
    /// The same for the rear right wheel.
    pub rear_right: Setting<Handle<Node>>,
    /// The same for any further wheels, up to 32 in all.
    pub more_wheels: Setting<Vec<Handle<Node>>>,
    /// The wheels that steer. With none, the front two do.
    pub steered: Setting<Vec<Handle<Node>>>,
    /// The wheels that the engine turns. With none, its `drive` says which.
    pub driven: Setting<Vec<Handle<Node>>>,
    /// In m.
    #[reflect(min_value = 0.01, max_value = 20.0)]
    #[default(0.34.into())]
    pub wheel_radius: Setting<f32>,
    /// How far a wheel rises from rest before its bump stop, in m.
    #[reflect(min_value = 0.005, max_value = 10.0)]
    #[default(0.16.into())]
    pub travel: Setting<f32>,
    /// How fast the body bobs, in Hz: 1.3 is a saloon and 2.5 a racer.
    #[reflect(min_value = 0.1, max_value = 20.0)]
    #[default(1.6.into())]
    pub spring_frequency: Setting<f32>,
    /// The dampers, as a ratio: at 0.2 it wallows, at 1 it does not bounce at all.
    #[reflect(min_value = 0.05, max_value = 5.0)]
    #[default(0.55.into())]
    pub damping: Setting<f32>,
    /// The anti-roll bars, as a multiple of the springs. Raise it to corner flatter.
    #[reflect(min_value = 0.0, max_value = 2.0)]
    #[default(0.5.into())]
    pub anti_roll: Setting<f32>,
    /// The most that a tyre can push, as a multiple of its load. Ground with a friction below 0.7 gives less.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    #[default(1.05.into())]
    pub grip: Setting<f32>,
    /// The share of their grip that the rear tyres keep under the handbrake. Lower it for longer slides.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.45.into())]
    pub handbrake_grip: Setting<f32>,
    /// How hard the brakes can slow it, in m/s², if the tyres grip.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(9.2.into())]
    pub braking: Setting<f32>,
    #[reflect(hidden)]
    pub(super) live: Live<WheelsState>,
    /// The degrees that each wheel's model has rolled.
    #[reflect(hidden)]
    pub(super) rolled: Live<Vec<f32>>,
}

impl Wheels {
    /// It has no more wheels than so many.
    pub const MOST: usize = MOST_WHEELS;

    pub(super) fn nodes(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let corners = [*self.front_left, *self.front_right, *self.rear_left, *self.rear_right];
        corners.into_iter().chain(self.more_wheels.iter().copied()).take(Self::MOST)
    }

    /// How far the car's weight presses its springs, in m.
    pub(super) fn sag(&self, gravity: f32) -> f32 {
        gravity / (TAU * *self.spring_frequency).powi(2)
    }

    /// How far a wheel hangs below its resting place in the air, in m.
    pub(super) fn droop(&self, gravity: f32) -> f32 {
        self.sag(gravity).clamp(*self.travel * 0.25, *self.travel)
    }
}
