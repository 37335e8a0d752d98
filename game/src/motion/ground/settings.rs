use super::GroundState;
use crate::{
    collide::{Capsule, Filter},
    engine::*,
    math::{Pose, Vec3, UP, ZERO},
    motion::{Surroundings, Up, Walker},
    script::{Check, Live, Setting},
};

/// An origin on a slope, or a little low, is how pawns get placed. This share of the radius may be in the ground.
const PLACING_SLACK: f32 = 0.45;

/// Moves an upright capsule over the ground at a velocity that its pawn chooses: up steps and
/// slopes, along walls, off edges and with moving platforms. The node's origin is at its foot.
///
/// A script calls [`Self::step`] and [`Self::after_physics`] once a tick. Those wrap [`Self::advance`] and
/// [`Self::follow_physics`], which need no node:
///
/// ```
/// use pawnkit::{collide::Solids, motion::*, prelude::*, Block};
///
/// let mut graph = Graph::new();
/// Block::floor(100.0).build(&mut graph);
/// Block::new([0.0, 0.15, 7.0], [10.0, 0.3, 10.0]).build(&mut graph);
/// let solids = Solids::of(&graph);
/// let around = Surroundings::new(&graph, &solids);
///
/// let movement = GroundMovement::default();
/// let mut state = GroundState::new(Pose::default(), Up::Y);
/// for _ in 0..60 {
///     movement.advance(&mut state, GroundInput::new(FORWARD * 4.0, Quat::identity()), &around, 1.0 / 60.0);
/// }
/// // It has walked up the step.
/// assert!((state.pose.position - Vec3::new(0.0, 0.3, 4.0)).norm() < 0.05);
/// ```
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct GroundMovement {
    /// The capsule's radius, in m.
    #[reflect(min_value = 0.02, max_value = 50.0)]
    #[default(0.3.into())]
    pub radius: Setting<f32>,
    /// The capsule's whole height, in m. At least twice the radius.
    #[reflect(min_value = 0.04, max_value = 200.0)]
    #[default(1.8.into())]
    pub height: Setting<f32>,
    /// The highest step that it walks up, and keeps to the ground going down, in m.
    #[reflect(min_value = 0.0, max_value = 50.0)]
    #[default(0.45.into())]
    pub step_height: Setting<f32>,
    /// The steepest ground that it stands on, in degrees. It slides off anything steeper.
    #[reflect(min_value = 0.0, max_value = 85.0)]
    #[default(45.0.into())]
    pub max_slope: Setting<f32>,
    /// How many times gravity it falls with. Raise it for short, sharp jumps.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(1.0.into())]
    pub gravity_scale: Setting<f32>,
    /// How hard it pushes dynamic bodies, in N. Raise it to move heavier ones.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(400.0.into())]
    pub push_force: Setting<f32>,
    /// What it weighs, in kg. The heavier it is, the less shots and dynamic bodies move it.
    #[reflect(min_value = 0.001, max_value = 10000000.0)]
    #[default(80.0.into())]
    pub mass: Setting<f32>,
    /// The collider that others meet, if any. Play gives it the shape of the capsule.
    pub collider: Setting<Handle<Node>>,
    #[reflect(hidden)]
    pub(super) live: Live<GroundState>,
}

impl GroundMovement {
    /// The capsule, with its foot at `position`.
    pub fn shape(&self, position: Vec3) -> Capsule {
        self.capsule(position, self.live.up(), self.live.lowered_by())
    }

    /// The capsule of `state`.
    pub fn shape_of(&self, state: &GroundState) -> Capsule {
        self.capsule(state.pose.position, state.up(), state.lowered_by())
    }

    /// What works out the moves of `state`.
    pub fn walker<'a>(&self, state: &GroundState, around: &Surroundings<'a>) -> Walker<'a> {
        let shape = self.capsule(ZERO, state.up(), state.lowered_by());
        Walker::new(shape, state.up(), self.step_height.min(*self.height), *self.max_slope, around)
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.swept_body();
        check.optional_node("collider", *self.collider, "its Collider", |node| node.is_collider());
        self.check_sizes(check);
        // Which way it will stand depends on the gravity that play finds there.
        let pose = check.pose();
        let [upright, as_placed] = [Up::Y, placed_up(pose)].map(|up| self.clear_part(pose.position, up));
        if check.solids.overlap(as_placed, 0.0, Filter::ignoring(check.node)).is_some() {
            check.clear_of_solids(upright);
        }
    }

    /// The capsule, standing as `pose` does. For a gizmo.
    pub fn shape_as_placed(&self, pose: Pose) -> Capsule {
        self.capsule(pose.position, placed_up(pose), 0.0)
    }

    /// What must be clear of solids where it is placed.
    fn clear_part(&self, feet: Vec3, up: Up) -> Capsule {
        let shape = self.capsule(feet, up, self.live.lowered_by());
        let slack = (shape.radius * PLACING_SLACK).min(up.height(shape.end - shape.start));
        Capsule { start: shape.start + up * slack, ..shape }
    }

    pub(super) fn capsule(&self, feet: Vec3, up: Up, lowered_by: f32) -> Capsule {
        let radius = *self.radius;
        let top = (*self.height - lowered_by - radius).max(radius);
        Capsule { start: feet + up * radius, end: feet + up * top, radius }
    }

    fn check_sizes(&self, check: &mut Check) {
        let radius = *self.radius;
        let height = *self.height;
        let step = *self.step_height;
        check.require(
            height >= 2.0 * radius,
            format_args!(
                "a capsule of `radius` {radius} cannot be only {height} high. Raise `height` to {} or lower `radius`.",
                2.0 * radius
            ),
        );
        check.require(
            step < height,
            format_args!("`step_height` ({step}) is not below its `height` ({height}). Lower it."),
        );
    }
}

fn placed_up(pose: Pose) -> Up {
    Up::along(pose.rotation * UP).unwrap_or_default()
}
