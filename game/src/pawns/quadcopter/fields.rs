//! The script's fields and state.

use super::mixer::Rotor;
use pawnkit::{motion::OwnMass, parts::Throttle, prelude::*};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What a quadcopter's flight controller makes of the keys.
#[derive(
    AsRefStr, Clone, Copy, Debug, Default, EnumString, Eq, PartialEq, Reflect, TypeUuidProvider, VariantNames, Visit,
)]
#[type_uuid(id = "e0473c8a-9b12-4d6f-85ce-21f7a6b9d304")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum FlightMode {
    /// They give a speed. Let go, it holds its place, also in wind.
    #[default]
    Position,
    /// They give a tilt. Let go, it comes level and holds its height.
    Angle,
    /// They give a rate of turning, so it can flip. Nothing levels it.
    Rate,
}

/// A free rigid body with a flight controller. Every Thruster under it is a rotor, which turns against its
/// neighbours and cannot pull. The meshes under a rotor spin with its thrust, and the sounds there follow that.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "4a8b61f2-c70e-4935-bd48-5e19f0a3c7d6")]
#[visit(optional)]
pub struct Quadcopter {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// What the keys ask for while a player has it. With no player it is in Position.
    pub flight_mode: Setting<FlightMode>,
    /// The most that it tilts in Position and Angle, in degrees.
    #[reflect(min_value = 1.0, max_value = 70.0)]
    #[default(30.0.into())]
    pub max_tilt: Setting<f32>,
    /// How fast it pitches and rolls in Rate, in degrees a second.
    #[reflect(min_value = 1.0, max_value = 3600.0)]
    #[default(360.0.into())]
    pub max_rate: Setting<f32>,
    /// How fast it turns left and right, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(110.0.into())]
    pub turn_rate: Setting<f32>,
    /// Its top speed in Position, in m/s.
    #[reflect(min_value = 0.0, max_value = 200.0)]
    #[default(12.0.into())]
    pub max_speed: Setting<f32>,
    /// How fast it climbs and sinks, in m/s.
    #[reflect(min_value = 0.0, max_value = 200.0)]
    #[default(5.0.into())]
    pub climb_speed: Setting<f32>,
    /// The most that one rotor pushes, in N.
    #[reflect(min_value = 0.0, max_value = 10000000.0)]
    #[default(8.0.into())]
    pub rotor_thrust: Setting<f32>,
    /// How hard a rotor twists the body, in N·m for each N of its thrust. Only this turns it left and right.
    #[reflect(min_value = 0.001, max_value = 10.0)]
    #[default(0.06.into())]
    pub rotor_torque: Setting<f32>,
    /// Seconds in which a motor gets 63% of the way to a new thrust.
    #[reflect(min_value = 0.0, max_value = 0.5)]
    #[default(0.03.into())]
    pub motor_lag: Setting<f32>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
    #[component(include)]
    #[reflect(hidden)]
    pub(super) throttle: Live<Throttle>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub rotors: Vec<Rotor>,
    /// The points whose place over the ground and whose height it holds.
    pub place: Option<Vec3>,
    pub height: Option<Vec3>,
    pub mass: OwnMass,
}

impl Quadcopter {
    /// Each rotor's node, and its thrust in N.
    pub fn thrusts(&self) -> impl Iterator<Item = (Handle<Node>, f32)> + '_ {
        self.live.rotors.iter().map(|rotor| (rotor.node, rotor.thrust))
    }

    pub(super) fn mode(&self) -> FlightMode {
        if self.pawn.is_possessed() {
            *self.flight_mode
        } else {
            FlightMode::Position
        }
    }
}
