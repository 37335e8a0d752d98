//! The script's fields and state.

use pawnkit::{
    motion::{OwnMass, Righting, Wheels},
    parts::Throttle,
    prelude::*,
};

/// A rigid body that flies on the `Wing`s under it. It works each wing's flap for whatever that turns it about most:
/// pitch, roll or yaw.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "f16c93a7-4d20-48be-a759-6b0e82d1c45f")]
#[visit(optional)]
pub struct Plane {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its undercarriage.
    #[component(include)]
    pub wheels: Wheels,
    /// The child with the Thruster that pulls it along. Unset, it is a glider.
    pub engine: Setting<Handle<Node>>,
    /// The thrust at full throttle and a standstill, in N.
    #[reflect(min_value = 0.0, max_value = 100000000.0)]
    #[default(3200.0.into())]
    pub max_thrust: Setting<f32>,
    /// The thrust falls with speed, to nothing at so many m/s.
    #[reflect(min_value = 1.0, max_value = 10000.0)]
    #[default(90.0.into())]
    pub thrust_speed: Setting<f32>,
    /// Seconds for the throttle to go from shut to full.
    #[reflect(min_value = 0.01, max_value = 60.0)]
    #[default(1.5.into())]
    pub throttle_time: Setting<f32>,
    /// Whether the keys ask for a bank and a climb, and it keeps clear of a stall. Off, they move the flaps.
    #[default(true.into())]
    pub assists: Setting<bool>,
    /// The most that it banks with assists, in degrees.
    #[reflect(min_value = 0.0, max_value = 80.0)]
    #[default(60.0.into())]
    pub max_bank: Setting<f32>,
    /// The most that it climbs and dives with assists, in degrees.
    #[reflect(min_value = 0.0, max_value = 80.0)]
    #[default(25.0.into())]
    pub max_climb: Setting<f32>,
    /// How far it steers on the ground at a walking pace, in degrees.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(30.0.into())]
    pub max_steer: Setting<f32>,
    /// The drag of all but its wings, in N at 1 m/s. It grows with the square of speed.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(0.2.into())]
    pub air_drag: Setting<f32>,
    /// In the plane's frame, in m. Keep it a little ahead of the main wings and of the main wheels.
    #[reflect(min_value = -100.0, max_value = 100.0)]
    #[default(Vec3::new(0.0, 1.0, 0.0).into())]
    pub center_of_mass: Setting<Vec3>,
    /// A model that spins about its Z axis with the throttle, if any.
    pub propeller: Setting<Handle<Node>>,
    /// A looping Sound whose pitch follows the throttle, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
    #[component(include)]
    #[reflect(hidden)]
    pub(super) thrust: Live<Throttle>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub wings: Vec<Handle<Node>>,
    pub throttle: f32,
    /// The keys for left and forward, eased.
    pub stick: Vec2,
    pub airspeed: f32,
    pub is_stalled: bool,
    pub mass: OwnMass,
    pub righting: Righting,
}

impl Plane {
    /// From 0 to 1.
    pub fn throttle(&self) -> f32 {
        self.live.throttle
    }

    /// Moves the throttle, as for a plane that begins in the air. With no one at the controls it closes again.
    pub fn set_throttle(&mut self, throttle: f32) {
        self.live.throttle = if throttle > 0.0 { throttle.min(1.0) } else { 0.0 };
    }

    /// Whether a wing that carries it has stalled.
    pub fn is_stalled(&self) -> bool {
        self.live.is_stalled
    }
}
