use super::FloatingState;
use crate::{
    collide::Capsule,
    engine::*,
    math::Vec3,
    script::{Check, Live, Setting},
};

/// Moves a ball without gravity, sliding along what it meets.
///
/// Any script can feed it with [`Self::add_input`]; its pawn calls [`Self::step`] and [`Self::after_physics`] once a
/// tick. Those wrap [`Self::advance`] and [`Self::follow_physics`], which need no node:
///
/// ```
/// use pawnkit::{collide::Solids, motion::*, prelude::*, Block};
///
/// let mut graph = Graph::new();
/// Block::floor(100.0).build(&mut graph);
/// let solids = Solids::of(&graph);
/// let around = Surroundings::new(&graph, &solids);
///
/// let movement = FloatingMovement::default();
/// let mut state = FloatingState::new([0.0, 2.0, 0.0].into());
/// for _ in 0..60 {
///     movement.advance(&mut state, FloatingInput::new(FORWARD - UP, Quat::identity()), &around, 1.0 / 60.0);
/// }
/// // It has come down to the floor, and slid on along it.
/// assert!((state.pose.position.y - *movement.radius).abs() < 0.005);
/// assert!(state.pose.position.z > 3.5);
/// ```
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct FloatingMovement {
    /// Top speed, in m/s.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(6.0.into())]
    pub max_speed: Setting<f32>,
    /// How fast it gathers speed and changes course, in m/s². Lower it for a heavier feel.
    #[reflect(min_value = 0.01, max_value = 100000.0)]
    #[default(40.0.into())]
    pub acceleration: Setting<f32>,
    /// How fast it slows without input, in m/s². Lower it to coast.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(80.0.into())]
    pub deceleration: Setting<f32>,
    /// The radius of the ball that meets walls, in m.
    #[reflect(min_value = 0.01, max_value = 100.0)]
    #[default(0.4.into())]
    pub radius: Setting<f32>,
    /// Turn it off to pass through everything.
    #[default(true.into())]
    pub collide: Setting<bool>,
    /// The collider that others meet, if any. Play gives it the size of the ball.
    pub collider: Setting<Handle<Node>>,
    /// What it weighs, in kg. The heavier it is, the less shots and dynamic bodies move it.
    #[reflect(min_value = 0.001, max_value = 10000000.0)]
    #[default(80.0.into())]
    pub mass: Setting<f32>,
    #[reflect(hidden)]
    pub(super) live: Live<FloatingState>,
    /// What scripts have added for the next step.
    #[reflect(hidden)]
    pub(super) input: Live<Vec3>,
}

impl FloatingMovement {
    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.swept_body();
        check.optional_node("collider", *self.collider, "its Collider", |node| node.is_collider());
        if *self.collide {
            check.clear_of_solids(self.shape(check.pose().position));
        }
    }

    /// The ball, with its centre at `position`.
    pub fn shape(&self, position: Vec3) -> Capsule {
        Capsule::ball(position, *self.radius)
    }
}
