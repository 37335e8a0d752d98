use crate::files::{nearest, Entry, LineError, Value};
use strum::VariantArray as _;
use strum_macros::{AsRefStr, Display, EnumCount, EnumString, VariantArray};

/// A key by its place on a US keyboard, a mouse button, a gamepad button or one way of a stick.
#[derive(AsRefStr, Clone, Copy, Debug, Display, EnumCount, EnumString, Eq, PartialEq, VariantArray)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    #[strum(to_string = "0")] Digit0,
    #[strum(to_string = "1")] Digit1,
    #[strum(to_string = "2")] Digit2,
    #[strum(to_string = "3")] Digit3,
    #[strum(to_string = "4")] Digit4,
    #[strum(to_string = "5")] Digit5,
    #[strum(to_string = "6")] Digit6,
    #[strum(to_string = "7")] Digit7,
    #[strum(to_string = "8")] Digit8,
    #[strum(to_string = "9")] Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Space, Tab, Escape, Enter, Backspace, CapsLock, Insert, Delete, Home, End, PageUp, PageDown,
    ArrowUp, ArrowDown, ArrowLeft, ArrowRight,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
    Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, IntlBackslash,
    Semicolon, Quote, Comma, Period, Slash, Pause,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward,
    PadSouth, PadEast, PadWest, PadNorth, PadUp, PadDown, PadLeft, PadRight, PadSelect, PadStart,
    PadLeftBumper, PadRightBumper, PadLeftTrigger, PadRightTrigger, PadLeftThumb, PadRightThumb,
    LeftStickUp, LeftStickDown, LeftStickLeft, LeftStickRight,
    RightStickUp, RightStickDown, RightStickLeft, RightStickRight,
}

impl Key {
    /// The key of this name, in any letter case. `KeyW` and `Digit1` serve for `W` and `1`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "");
        let bare = name.strip_prefix("key").or(name.strip_prefix("digit"));
        bare.unwrap_or(&name).parse().ok()
    }

    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        self as usize >= Self::PadSouth as usize
    }

    /// Whether it is on the mouse.
    pub fn is_mouse(self) -> bool {
        self as usize >= Self::MouseLeft as usize && !self.is_pad()
    }

    pub(crate) fn read(entry: &Entry) -> Result<Self, LineError> {
        match entry.value {
            Value::Number(digit) => Self::read_name(entry, &digit.to_string()),
            _ => Self::read_name(entry, entry.text()?),
        }
    }

    /// One that is written in `entry`.
    pub(super) fn read_name(entry: &Entry, name: &str) -> Result<Self, LineError> {
        Self::named(name).ok_or_else(|| {
            let nearest = nearest(name, Self::VARIANTS).unwrap_or(&Self::Space);
            entry.error(&format!("names \"{name}\", which is not a key. Did you mean \"{nearest}\"?"))
        })
    }

    pub(crate) fn read_all(entry: &Entry) -> Result<Vec<Self>, LineError> {
        entry.items().iter().map(Self::read).collect()
    }
}
