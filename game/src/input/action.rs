use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, fmt};

/// How many bytes of its name an action keeps.
const SPELLING_BYTES: usize = 23;

/// Something that a player can do, known by its name in `data/input.toml`.
#[derive(Clone, Copy, Default, Eq, PartialEq)]
pub struct Action {
    id: ActionId,
    /// For messages alone: in lower case, and filled up with zeros.
    spelling: [u8; SPELLING_BYTES],
    is_stock: bool,
}

/// The hash of an action's name. It keeps an intent a small plain value, and is the same after a hot reload.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize, Visit)]
pub(super) struct ActionId(u64);

impl ActionId {
    /// FNV-1a.
    const fn of(name: &str) -> Self {
        let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
        let mut rest = name.as_bytes();
        while let [letter, later @ ..] = rest {
            hash = (hash ^ letter.to_ascii_lowercase() as u64).wrapping_mul(0x0100_0000_01B3);
            rest = later;
        }
        Self(hash)
    }

    /// A number that is small for a stock action.
    pub(super) fn code(self) -> u64 {
        STOCK_IDS.iter().position(|&stock| stock == self).map_or(self.0, |place| place as u64)
    }

    pub(super) fn of_code(code: u64) -> Self {
        usize::try_from(code).ok().and_then(|place| STOCK_IDS.get(place)).copied().unwrap_or(Self(code))
    }

    const fn is_stock(self) -> bool {
        let mut rest = STOCK_IDS;
        while let [stock, later @ ..] = rest {
            if stock.0 == self.0 {
                return true;
            }
            rest = later;
        }
        false
    }
}

impl Action {
    /// The action of this name, in any letter case: `const BOOST: Action = Action::named("boost");`
    ///
    /// If a player's intent is asked about a name that `data/input.toml` lacks, and that no script holds or presses,
    /// that is reported with the nearest name that it has.
    pub const fn named(name: &str) -> Self {
        let mut spelling = [0; SPELLING_BYTES];
        let mut index = 0;
        while index < name.len() && index < SPELLING_BYTES {
            spelling[index] = name.as_bytes()[index].to_ascii_lowercase();
            index += 1;
        }
        let id = ActionId::of(name);
        Self { id, spelling, is_stock: id.is_stock() }
    }

    #[inline]
    pub(super) fn id(self) -> ActionId {
        self.id
    }

    #[inline]
    pub(super) fn is_stock(self) -> bool {
        self.is_stock
    }

    /// Its name, or the start of a long one.
    pub(super) fn spelling(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.spelling.split(|&byte| byte == 0).next().unwrap_or_default())
    }

    /// `None` for a game's own.
    pub(super) fn purpose(self) -> Option<Purpose> {
        STOCK.iter().find(|stock| stock.action.id == self.id).map(|stock| stock.purpose)
    }

    /// Whether the controller answers to it, whatever the pawn.
    pub(crate) fn is_for_every_pawn(self) -> bool {
        matches!(self.purpose(), Some(Purpose::Switching | Purpose::Reset | Purpose::Saving | Purpose::Interface))
    }
}

impl Visit for Action {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut spelling = self.spelling().into_owned();
        spelling.visit("Spelling", &mut region)?;
        self.id.visit("Id", &mut region)?;
        *self = Self { id: self.id, is_stock: self.id.is_stock(), ..Self::named(&spelling) };
        Ok(())
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Action").field(&self.spelling()).finish()
    }
}

/// Who answers to an action of the kit, and when.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Purpose {
    /// A pawn that hints it. A held key goes on counting when the player changes pawn.
    Movement,
    /// A pawn that hints it.
    Button,
    /// A controller with `allow_switching`.
    Switching,
    /// A controller with `allow_reset`.
    Reset,
    /// A controller with `allow_saving`.
    Saving,
    /// The HUD or the menu.
    Interface,
}

/// An action of the kit. Its keys are in the kit's `data/input.toml`.
pub(super) struct StockAction {
    pub action: Action,
    pub name: &'static str,
    pub purpose: Purpose,
}

macro_rules! stock_actions {
    ($($constant:ident = $name:literal, $purpose:ident;)*) => {
        impl Action {
            $(#[doc = concat!("`", $name, "`")] pub const $constant: Self = Self::named($name);)*
        }
        pub(super) const STOCK: &[StockAction] =
            &[$(StockAction { action: Action::$constant, name: $name, purpose: Purpose::$purpose }),*];
        const STOCK_IDS: &[ActionId] = &[$(ActionId::of($name)),*];
    };
}

/// So many stock actions are as old as any game. Add a new one last: it then gives way to a game's own name or key.
pub(super) const ORIGINAL_COUNT: usize = 38;

stock_actions! {
    MOVE_FORWARD = "move_forward", Movement;
    MOVE_BACK = "move_back", Movement;
    MOVE_LEFT = "move_left", Movement;
    MOVE_RIGHT = "move_right", Movement;
    LIFT_UP = "lift_up", Movement;
    LIFT_DOWN = "lift_down", Movement;
    SPRINT = "sprint", Movement;
    LOOK_UP = "look_up", Movement;
    LOOK_DOWN = "look_down", Movement;
    LOOK_LEFT = "look_left", Movement;
    LOOK_RIGHT = "look_right", Movement;
    LOOK = "look", Button;
    PAN = "pan", Button;
    ZOOM_IN = "zoom_in", Button;
    ZOOM_OUT = "zoom_out", Button;
    FRAME = "frame", Button;
    JUMP = "jump", Button;
    CROUCH = "crouch", Button;
    HANDBRAKE = "handbrake", Button;
    FIRE = "fire", Button;
    NEXT_WEAPON = "next_weapon", Button;
    NEXT_PAWN = "next_pawn", Switching;
    PREVIOUS_PAWN = "previous_pawn", Switching;
    PAWN_1 = "pawn_1", Switching;
    PAWN_2 = "pawn_2", Switching;
    PAWN_3 = "pawn_3", Switching;
    PAWN_4 = "pawn_4", Switching;
    PAWN_5 = "pawn_5", Switching;
    PAWN_6 = "pawn_6", Switching;
    PAWN_7 = "pawn_7", Switching;
    PAWN_8 = "pawn_8", Switching;
    PAWN_9 = "pawn_9", Switching;
    POSSESS = "possess", Switching;
    DROP_PAWN = "drop_pawn", Switching;
    NEXT_DROP = "next_drop", Switching;
    RESET = "reset", Reset;
    HELP = "help", Interface;
    MENU = "menu", Interface;
    USE = "use", Button;
    QUICK_SAVE = "quick_save", Saving;
    QUICK_LOAD = "quick_load", Saving;
    AIM = "aim", Button;
    WALK_TO = "walk_to", Button;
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
}
