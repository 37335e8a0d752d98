use super::Action;
use crate::math::{is_finite, Vec2, Vec3};

/// The most actions that can be held or pressed in one tick.
const ACTION_SLOTS: usize = 24;

/// What a controller wants of its pawn in one tick. The default is neutral.
///
/// The player, the autopilot and a game's own AI all write this same value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// A level: x is left, y is up and z is forward, each from -1 to 1.
    pub movement: Vec3,
    /// A delta: degrees to turn the view in this tick. x is left and y is up.
    pub look: Vec2,
    /// A delta: wheel notches in this tick. Positive zooms in.
    pub zoom: f32,
    /// The cursor, from the middle of the window in half-heights. x is right and y is up.
    pub pointer: Vec2,
    /// The drag of the `pan` action, while there is one.
    pub drag: Option<Drag>,
    slots: [Slot; ACTION_SLOTS],
    used: usize,
}

/// A drag across the window, in the units of [`Intent::pointer`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// Where it began, in the tick that it began.
    pub start: Option<Vec2>,
    /// Where it is now.
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Slot {
    action: Action,
    value: f32,
    is_pressed: bool,
}

impl Intent {
    /// An intent to move: x is left, y is up and z is forward.
    pub fn moving(movement: impl Into<Vec3>) -> Self {
        Self { movement: movement.into(), ..Self::default() }
    }

    /// How far an action is held: 0 to 1 for a button, -1 to 1 for an axis.
    pub fn value(&self, action: Action) -> f32 {
        self.slot(action).map_or(0.0, |slot| slot.value)
    }

    /// Whether an action is held at least half way.
    pub fn is_held(&self, action: Action) -> bool {
        self.value(action).abs() >= 0.5
    }

    /// Whether an action was pressed in this tick.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.slot(action).is_some_and(|slot| slot.is_pressed)
    }

    /// Holds an action at `value`.
    pub fn hold(&mut self, action: Action, value: f32) -> &mut Self {
        self.set(action, value, self.was_pressed(action))
    }

    /// Presses an action afresh, and holds it for this tick.
    pub fn press(&mut self, action: Action) -> &mut Self {
        self.set(action, 1.0, true)
    }

    pub(crate) fn set(&mut self, action: Action, value: f32, is_pressed: bool) -> &mut Self {
        let known = self.slots[..self.used].iter().position(|slot| slot.action == action);
        let index = known.unwrap_or(self.used);
        if index < ACTION_SLOTS && value.is_finite() {
            self.slots[index] = Slot { action, value: value.clamp(-1.0, 1.0), is_pressed };
            self.used = self.used.max(index + 1);
        }
        self
    }

    /// Pawns may trust an intent, whoever wrote it.
    pub(crate) fn sane(mut self) -> Self {
        if !is_finite(self.movement) || !(self.look.sum() + self.zoom + self.pointer.sum()).is_finite() {
            return Self::default();
        }
        self.movement = self.movement.map(|part| part.clamp(-1.0, 1.0));
        self
    }

    fn slot(&self, action: Action) -> Option<&Slot> {
        self.slots[..self.used].iter().find(|slot| slot.action == action)
    }
}
