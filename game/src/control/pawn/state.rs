//! What play changes of a pawn, by job.

use crate::{
    control::{command::Order, Command, View},
    engine::*,
    input::Hint,
    math::{Angles, Pose, Vec3},
    script::Shove,
};
use fyrox::core::arrayvec::ArrayVec;

/// How a pawn answers an intent, so that an autopilot can drive it without knowing what it is.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Handling {
    /// Left and right turn it, and it keeps to the ground.
    #[default]
    Drives,
    /// Left and right turn it, and lift moves it up and down.
    Flies,
    /// It moves in any level direction, relative to the view.
    Walks,
    /// It moves in any direction, relative to the view.
    Glides,
    /// It does not move.
    Fixed,
}

/// A number for the HUD to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Readout {
    /// For example "Speed".
    pub label: &'static str,
    /// The number.
    pub value: f32,
    /// What is shown in place of the number, such as "R" for a gear.
    pub text: Option<&'static str>,
    /// For example "km/h".
    pub unit: &'static str,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Driving {
    pub controller: Handle<Node>,
    pub next: Option<Order>,
    pub command: Command,
    pub was_driven: bool,
    pub is_dead: bool,
    #[visit(skip)]
    pub handling: Handling,
    #[visit(skip)]
    pub hints: &'static [Hint],
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Looking {
    pub control: Angles,
    /// The view at the reset point, which the limits on yaw are measured from.
    pub home_view: Angles,
    /// How it was placed to look, in its body's frame.
    pub gaze: Angles,
    /// What `control` is measured in, where that is not the world. Only its rotation counts.
    pub frame: Option<Pose>,
    pub seconds_since_look: f32,
    /// The body is turning to the view, so the view must not turn with the body.
    pub view_leads: bool,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Placing {
    pub is_placed: bool,
    pub home: Pose,
    pub last_pose: Pose,
    pub velocity: Vec3,
    pub wants_reset: bool,
    pub destination: Option<Pose>,
    pub was_teleported: bool,
    pub shove: Option<Shove>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Rest {
    /// Seconds for which no one has driven it, and neither it nor its view has moved.
    pub still_for: f32,
    pub last_control: Angles,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Display {
    #[visit(skip)]
    pub readouts: ArrayVec<Readout, 6>,
    pub view: Option<View>,
}
