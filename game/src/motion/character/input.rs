use crate::{
    input::{Action, Intent},
    math::{Angles, Quat, Vec3, FORWARD},
};

/// How a [`CharacterMovement`](super::CharacterMovement) is to go in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// Where to walk, in the world. A length of 1 or more is full speed.
    pub direction: Vec3,
    /// Whether sprint is held.
    pub sprint: bool,
    /// Whether crouch is held.
    pub crouch: bool,
    /// Whether jump was pressed in this tick.
    pub jump: bool,
}

/// All that is asked of a [`CharacterMovement`](super::CharacterMovement) in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CharacterInput<'a> {
    /// Where and how to go.
    pub stride: Stride,
    /// How it is turned afterwards, unless a mode turns it.
    pub rotation: Quat,
    /// Where it looks, and the frame that that is measured in.
    view: (Angles, Quat),
    /// What its controller wants, if it has one. Without, jump is never held or let go.
    pub intent: Option<&'a Intent>,
}

impl<'a> CharacterInput<'a> {
    /// Taking `stride`, turned to `rotation` and looking that way.
    pub fn new(stride: Stride, rotation: Quat) -> Self {
        Self { stride, rotation, view: (Angles::default(), rotation), intent: None }
    }

    /// The same, for a pawn with this intent, which looks along `control` in `frame`.
    pub fn driven(self, intent: &'a Intent, control: Angles, frame: Quat) -> Self {
        Self { intent: Some(intent), view: (control, frame), ..self }
    }

    /// The unit vector that it looks along. It swims that way.
    pub fn look(&self) -> Vec3 {
        let (control, frame) = self.view;
        frame * control.rotation() * FORWARD
    }

    /// Whether an action is held.
    pub fn is_held(&self, action: Action) -> bool {
        self.intent.is_some_and(|intent| intent.is_held(action))
    }

    /// Whether an action was pressed in this tick.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.intent.is_some_and(|intent| intent.was_pressed(action))
    }
}
