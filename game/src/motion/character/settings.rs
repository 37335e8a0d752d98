use super::{own_modes::OwnMode, state::Legs};
use crate::{
    engine::*,
    motion::GroundMovement,
    script::{Check, Live, ModeName, Setting},
};

/// Walking, jumping, swimming and climbing, on top of [`GroundMovement`]. A game can add modes of its own.
///
/// A script calls [`Self::step`] and [`Self::after_physics`] once a tick. The first wraps [`Self::advance`], which
/// needs no node:
///
/// ```
/// use pawnkit::{collide::Solids, motion::*, prelude::*, Block};
///
/// let mut graph = Graph::new();
/// Block::floor(100.0).build(&mut graph);
/// let solids = Solids::of(&graph);
/// let around = Surroundings::new(&graph, &solids);
///
/// let movement = CharacterMovement::default();
/// let mut state = CharacterState::new(Pose::default(), Up::Y);
/// state.set_velocity(UP * 9.81);
/// for _ in 0..60 {
///     movement.advance(&mut state, CharacterInput::default(), &around, 1.0 / 60.0);
/// }
/// // A second later it is at the top of its flight.
/// assert!((state.ground.pose.position.y - 4.905).abs() < 0.001);
/// assert!(state.velocity().norm() < 0.001);
/// ```
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct CharacterMovement {
    /// Walking speed in m/s, measured level, on slopes too.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(6.0.into())]
    pub speed: Setting<f32>,
    /// Seconds from rest to walking speed, and back. Raise it for a heavier feel.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.12.into())]
    pub acceleration_time: Setting<f32>,
    /// How many times faster it goes while sprinting.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    #[default(1.6.into())]
    pub sprint_factor: Setting<f32>,
    /// The share of its speed that it keeps while crouched.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.45.into())]
    pub crouch_factor: Setting<f32>,
    /// The share of its height that it keeps while crouched.
    #[reflect(min_value = 0.1, max_value = 1.0)]
    #[default(0.62.into())]
    pub crouch_height_factor: Setting<f32>,
    /// The share of its acceleration that it keeps in the air. At 0 a jump cannot be steered.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.35.into())]
    pub air_control: Setting<f32>,
    /// Upward speed at take-off, in m/s. 4.2 clears 0.9 m; twice the speed, four times the height.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(4.2.into())]
    pub jump_speed: Setting<f32>,
    /// Seconds after walking off an edge in which it can still jump.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.15.into())]
    pub edge_grace: Setting<f32>,
    /// Seconds before landing in which a jump is kept for the landing.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.2.into())]
    pub landing_grace: Setting<f32>,
    /// How many more times it can jump before it lands.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub air_jumps: Setting<u32>,
    /// The share of its upward speed that it keeps when jump is let go. Below 1, a tap is a hop.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(1.0.into())]
    pub jump_cut: Setting<f32>,
    /// It pulls itself onto a ledge that it jumps at, up to this far above where it left the ground, in m. 0 is never.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub mantle_height: Setting<f32>,
    /// How fast it swims, in m/s.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(3.0.into())]
    pub swim_speed: Setting<f32>,
    /// How fast it goes up and down a ladder, in m/s.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(2.0.into())]
    pub climb_speed: Setting<f32>,
    /// Its size, and what it can climb.
    pub ground: GroundMovement,
    #[reflect(hidden)]
    pub(super) live: Live<Legs>,
    /// The mode that scripts last heard of.
    #[reflect(hidden)]
    pub(super) told_mode: Live<Option<ModeName>>,
    /// Their scripts add themselves each time that they start.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) own_modes: Live<Vec<OwnMode>>,
}

impl CharacterMovement {
    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        self.ground.check(check);
    }
}
