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
    /// It must keep going to stay up. Left and right bank it, back pulls it up, and lift moves its throttle.
    Soars,
    /// Left and right turn it, and it keeps to the water.
    Sails,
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
    /// The share of `look_scale` that a script has taken off.
    pub slowing: f32,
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

/// Its place in a seat.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::control) struct Ride {
    pub seat: Handle<Node>,
    /// The outermost pawn above the seat.
    pub carrier: Handle<Node>,
    /// The pawn that the seat drives, if it does.
    pub vehicle: Handle<Node>,
    /// Who has that pawn, and gets the rider back.
    pub controller: Handle<Node>,
    /// Whether whoever has the vehicle may get out as the rider.
    pub is_playable: bool,
    /// A node where it gets out by preference.
    pub exit: Handle<Node>,
    /// The tick in which it got in.
    pub since: u64,
    /// Of the seat.
    pub pose: Pose,
    pub velocity: Vec3,
    pub wants_out: bool,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::control) struct Riding {
    /// Of a vehicle: who is about to get in and drive it.
    pub awaited: Handle<Node>,
    pub ride: Option<Ride>,
    /// Its colliders, which are disabled until a tick after it is out.
    pub colliders: Vec<Handle<Node>>,
    /// Those of the capsule that it needs room for, in its own frame.
    pub ends: [Vec3; 2],
    pub radius: f32,
}
