use super::{action::ActionId, mentions, Action};
use crate::math::{is_finite, Vec2, Vec3};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// The most actions that can be held or pressed in one tick.
const ACTION_SLOTS: usize = 24;

/// What a controller wants of its pawn in one tick. The default is neutral.
///
/// The player, the autopilot and a game's own AI all write this same value.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(into = "Packed", try_from = "Packed")]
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
    origin: Origin,
}

/// Serves only to find misspelt names. It is neither compared nor stored.
#[derive(Clone, Copy, Debug, Default)]
struct Origin {
    is_player: bool,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A drag across the window, in the units of [`Intent::pointer`].
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, Visit)]
pub struct Drag {
    /// Where it began, in the tick that it began.
    pub start: Option<Vec2>,
    /// Where it is now.
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, Visit)]
struct Slot {
    action: ActionId,
    value: f32,
    is_pressed: bool,
}

/// An intent as it is stored or sent: without its empty slots.
#[derive(Default, Deserialize, Serialize, Visit)]
struct Packed {
    movement: Vec3,
    look: Vec2,
    zoom: f32,
    pointer: Vec2,
    drag: Option<Drag>,
    actions: Vec<Slot>,
}

impl From<Intent> for Packed {
    fn from(Intent { movement, look, zoom, pointer, drag, slots, used, .. }: Intent) -> Self {
        Self { movement, look, zoom, pointer, drag, actions: slots[..used].to_vec() }
    }
}

impl TryFrom<Packed> for Intent {
    type Error = String;

    fn try_from(Packed { movement, look, zoom, pointer, drag, actions }: Packed) -> Result<Self, String> {
        if actions.len() > ACTION_SLOTS {
            return Err(format!("an intent has {} actions. Give at most {ACTION_SLOTS}.", actions.len()));
        }
        let mut intent = Self { movement, look, zoom, pointer, drag, ..Self::default() };
        for Slot { action, value, is_pressed } in actions {
            intent.set_slot(action, value, is_pressed);
        }
        Ok(intent)
    }
}

impl Visit for Intent {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut packed = Packed::from(*self);
        packed.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = packed.try_into().map_err(VisitError::User)?;
        }
        Ok(())
    }
}

impl Intent {
    /// An intent to move: x is left, y is up and z is forward.
    pub fn moving(movement: impl Into<Vec3>) -> Self {
        Self { movement: movement.into(), ..Self::default() }
    }

    /// How far an action is held: 0 to 1 for a button, -1 to 1 for an axis.
    pub fn value(&self, action: Action) -> f32 {
        self.ask(action).map_or(0.0, |slot| slot.value)
    }

    /// Whether an action is held at least half way.
    pub fn is_held(&self, action: Action) -> bool {
        self.value(action).abs() >= 0.5
    }

    /// Whether an action was pressed in this tick.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.ask(action).is_some_and(|slot| slot.is_pressed)
    }

    /// Holds an action at `value`.
    pub fn hold(&mut self, action: Action, value: f32) -> &mut Self {
        let is_pressed = self.slot(action).is_some_and(|slot| slot.is_pressed);
        self.write(action, value, is_pressed)
    }

    /// Presses an action afresh, and holds it for this tick.
    pub fn press(&mut self, action: Action) -> &mut Self {
        self.write(action, 1.0, true)
    }

    /// Each action's code and value, and whether it was pressed.
    pub(crate) fn coded(&self) -> impl Iterator<Item = (u64, f32, bool)> + '_ {
        self.slots[..self.used].iter().map(|slot| (slot.action.code(), slot.value, slot.is_pressed))
    }

    pub(crate) fn set_coded(&mut self, code: u64, value: f32, is_pressed: bool) {
        self.set_slot(ActionId::of_code(code), value, is_pressed);
    }

    /// Neutral, and from a player's devices.
    pub(super) fn of_player() -> Self {
        Self { origin: Origin { is_player: true }, ..Self::default() }
    }

    fn write(&mut self, action: Action, value: f32, is_pressed: bool) -> &mut Self {
        if !action.is_stock() {
            mentions::note_written(action);
        }
        self.set_slot(action.id(), value, is_pressed)
    }

    pub(super) fn set_slot(&mut self, action: ActionId, value: f32, is_pressed: bool) -> &mut Self {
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
        let dragged = self.drag.map_or(0.0, |drag| drag.at.sum() + drag.start.unwrap_or_default().sum());
        if !is_finite(self.movement) || !(self.look.sum() + self.zoom + self.pointer.sum() + dragged).is_finite() {
            return Self::default();
        }
        self.movement = self.movement.map(|part| part.clamp(-1.0, 1.0));
        self
    }

    #[inline]
    fn ask(&self, action: Action) -> Option<&Slot> {
        if self.origin.is_player && !action.is_stock() {
            mentions::note_asked(action);
        }
        self.slot(action)
    }

    #[inline]
    fn slot(&self, action: Action) -> Option<&Slot> {
        self.slots[..self.used].iter().find(|slot| slot.action == action.id())
    }
}
