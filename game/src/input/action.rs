use super::Key::{self, *};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// Something that a player can do, known by its name in `data/input.toml`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize, Visit)]
pub struct Action(u64);

impl Action {
    /// The action of this name, in any letter case: `const BOOST: Action = Action::named("boost");`
    pub const fn named(name: &str) -> Self {
        // FNV-1a. A hash keeps an intent a plain value, and is the same after a hot reload.
        let (bytes, mut index, mut hash) = (name.as_bytes(), 0, 0xCBF2_9CE4_8422_2325);
        while index < bytes.len() {
            hash = (hash ^ bytes[index].to_ascii_lowercase() as u64).wrapping_mul(0x0100_0000_01B3);
            index += 1;
        }
        Self(hash)
    }

    /// Whether a held key goes on counting when the player changes pawn.
    pub(crate) fn carries_over(self) -> bool {
        STOCK[..MOVEMENT_COUNT].iter().any(|stock| stock.action == self)
    }
}

/// A line of the HUD's key list: what a pawn calls some actions. It shows their live keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub(crate) label: &'static str,
    pub(crate) actions: &'static [Action],
}

impl Hint {
    /// For example `Hint::new("Steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT])`.
    pub const fn new(label: &'static str, actions: &'static [Action]) -> Self {
        Self { label, actions }
    }
}

/// An action of the kit, with the keys that it has when the bindings file gives none.
pub(crate) struct Stock {
    pub action: Action,
    pub name: &'static str,
    pub keys: &'static [Key],
}

macro_rules! stock_actions {
    ($($constant:ident = $name:literal, $keys:expr;)*) => {
        impl Action {
            $(#[doc = concat!("`", $name, "`")] pub const $constant: Self = Self::named($name);)*
        }
        pub(crate) const STOCK: &[Stock] =
            &[$(Stock { action: Action::$constant, name: $name, keys: &$keys }),*];
    };
}

/// How many of the first stock actions are movement.
const MOVEMENT_COUNT: usize = 11;

stock_actions! {
    MOVE_FORWARD = "move_forward", [W, ArrowUp, LeftStickUp];
    MOVE_BACK = "move_back", [S, ArrowDown, LeftStickDown];
    MOVE_LEFT = "move_left", [A, ArrowLeft, LeftStickLeft];
    MOVE_RIGHT = "move_right", [D, ArrowRight, LeftStickRight];
    LIFT_UP = "lift_up", [Space, PadRightTrigger];
    LIFT_DOWN = "lift_down", [ControlLeft, PadLeftTrigger];
    SPRINT = "sprint", [ShiftLeft, PadLeftThumb];
    LOOK_UP = "look_up", [RightStickUp];
    LOOK_DOWN = "look_down", [RightStickDown];
    LOOK_LEFT = "look_left", [RightStickLeft];
    LOOK_RIGHT = "look_right", [RightStickRight];
    LOOK = "look", [MouseRight];
    PAN = "pan", [MouseLeft];
    ZOOM_IN = "zoom_in", [Equal, PadUp];
    ZOOM_OUT = "zoom_out", [Minus, PadDown];
    FRAME = "frame", [F, PadSouth];
    JUMP = "jump", [Space, PadSouth];
    CROUCH = "crouch", [ControlLeft, PadEast];
    HANDBRAKE = "handbrake", [Space, PadSouth];
    FIRE = "fire", [MouseLeft, PadRightTrigger];
    NEXT_WEAPON = "next_weapon", [Q, PadUp];
    NEXT_PAWN = "next_pawn", [Tab, PadRightBumper];
    PREVIOUS_PAWN = "previous_pawn", [Backquote, PadLeftBumper];
    PAWN_1 = "pawn_1", [Digit1];
    PAWN_2 = "pawn_2", [Digit2];
    PAWN_3 = "pawn_3", [Digit3];
    PAWN_4 = "pawn_4", [Digit4];
    PAWN_5 = "pawn_5", [Digit5];
    PAWN_6 = "pawn_6", [Digit6];
    PAWN_7 = "pawn_7", [Digit7];
    PAWN_8 = "pawn_8", [Digit8];
    PAWN_9 = "pawn_9", [Digit9];
    POSSESS = "possess", [E, PadWest];
    DROP_PAWN = "drop_pawn", [G, PadRight];
    NEXT_DROP = "next_drop", [T, PadLeft];
    RESET = "reset", [R, PadNorth];
    HELP = "help", [F1, PadSelect];
    MENU = "menu", [Escape, PadStart];
}

impl Action {
    /// Forward, left, back and right, in the order that reads "W A S D" in a hint.
    pub const MOVE: [Self; 4] = [Self::MOVE_FORWARD, Self::MOVE_LEFT, Self::MOVE_BACK, Self::MOVE_RIGHT];

    pub(crate) const PLACES: [Self; 9] = [
        Self::PAWN_1,
        Self::PAWN_2,
        Self::PAWN_3,
        Self::PAWN_4,
        Self::PAWN_5,
        Self::PAWN_6,
        Self::PAWN_7,
        Self::PAWN_8,
        Self::PAWN_9,
    ];

    /// Whether the controller answers to it, whatever the pawn.
    pub(crate) fn is_for_every_pawn(self) -> bool {
        let mut controller = STOCK.iter().skip_while(|stock| stock.action != Self::NEXT_PAWN);
        controller.any(|stock| stock.action == self)
    }
}
