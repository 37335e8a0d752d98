use pawnkit::{
    input::{Action, Drag, Hint, Intent, Key, RawInput, Stick},
    math::{Vec2, Vec3},
};
use std::{
    fmt::{Debug, Display},
    str::FromStr,
};
use strum::{EnumCount, VariantArray};

fn action() {
    implements! { Action: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync }
    let _: Action = Action::MOVE_FORWARD;
    let _: Action = Action::MOVE_BACK;
    let _: Action = Action::MOVE_LEFT;
    let _: Action = Action::MOVE_RIGHT;
    let _: Action = Action::LIFT_UP;
    let _: Action = Action::LIFT_DOWN;
    let _: Action = Action::SPRINT;
    let _: Action = Action::LOOK_UP;
    let _: Action = Action::LOOK_DOWN;
    let _: Action = Action::LOOK_LEFT;
    let _: Action = Action::LOOK_RIGHT;
    let _: Action = Action::LOOK;
    let _: Action = Action::PAN;
    let _: Action = Action::ZOOM_IN;
    let _: Action = Action::ZOOM_OUT;
    let _: Action = Action::FRAME;
    let _: Action = Action::JUMP;
    let _: Action = Action::CROUCH;
    let _: Action = Action::HANDBRAKE;
    let _: Action = Action::FIRE;
    let _: Action = Action::NEXT_WEAPON;
    let _: Action = Action::NEXT_PAWN;
    let _: Action = Action::PREVIOUS_PAWN;
    let _: Action = Action::PAWN_1;
    let _: Action = Action::PAWN_2;
    let _: Action = Action::PAWN_3;
    let _: Action = Action::PAWN_4;
    let _: Action = Action::PAWN_5;
    let _: Action = Action::PAWN_6;
    let _: Action = Action::PAWN_7;
    let _: Action = Action::PAWN_8;
    let _: Action = Action::PAWN_9;
    let _: Action = Action::POSSESS;
    let _: Action = Action::DROP_PAWN;
    let _: Action = Action::NEXT_DROP;
    let _: Action = Action::RESET;
    let _: Action = Action::HELP;
    let _: Action = Action::MENU;
    let _: [Action; 4] = Action::MOVE;
}

const fn action_named(name: &str) -> Action {
    Action::named(name)
}

fn hint() {
    implements! { Hint: Clone + Copy + Debug + PartialEq + Send + Sync }
}

const fn hint_new(label: &'static str, actions: &'static [Action]) -> Hint {
    Hint::new(label, actions)
}

fn drag() {
    implements! { Drag: Clone + Copy + Debug + Default + PartialEq + Send + Sync }
    has_only! { Drag: start: Option<Vec2>, at: Vec2 }
}

fn intent() {
    implements! { Intent: Clone + Copy + Debug + Default + PartialEq + Send + Sync }
    has! { Intent: movement: Vec3, look: Vec2, zoom: f32, pointer: Vec2, drag: Option<Drag> }
    let _: fn(&Intent, Action) -> f32 = Intent::value;
    let _: fn(&Intent, Action) -> bool = Intent::is_held;
    let _: fn(&Intent, Action) -> bool = Intent::was_pressed;
    let _: fn(&mut Intent, Action, f32) -> &mut Intent = Intent::hold;
    let _: fn(&mut Intent, Action) -> &mut Intent = Intent::press;
}

fn intent_moving(movement: impl Into<Vec3>) -> Intent {
    Intent::moving(movement)
}

fn key() {
    implements! {
        Key: AsRef<str> + Clone + Copy + Debug + Display + EnumCount + Eq + FromStr +
        PartialEq + Send + Sync + VariantArray + for<'s> TryFrom<&'s str>
    }
    may_be! {
        Key:
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1, Digit2,
        Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11,
        F12, Space, Tab, Escape, Enter, Backspace, CapsLock, Insert, Delete, Home, End, PageUp, PageDown,
        ArrowUp, ArrowDown, ArrowLeft, ArrowRight, ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft,
        AltRight, SuperLeft, SuperRight, Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash,
        IntlBackslash, Semicolon, Quote, Comma, Period, Slash, Pause, Numpad0, Numpad1, Numpad2, Numpad3,
        Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply,
        NumpadDivide, NumpadDecimal, NumpadEnter, MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward,
        PadSouth, PadEast, PadWest, PadNorth, PadUp, PadDown, PadLeft, PadRight, PadSelect, PadStart,
        PadLeftBumper, PadRightBumper, PadLeftTrigger, PadRightTrigger, PadLeftThumb, PadRightThumb, LeftStickUp,
        LeftStickDown, LeftStickLeft, LeftStickRight, RightStickUp, RightStickDown, RightStickLeft,
        RightStickRight
    }
    let _: fn(&str) -> Option<Key> = Key::named;
    let _: fn(Key) -> bool = Key::is_pad;
    let _: fn(Key) -> bool = Key::is_mouse;
}

fn raw_input() {
    implements! { RawInput: Clone + Copy + Debug + PartialEq + Send + Sync }
    may_be! { RawInput: PadUnplugged }
    let _: fn(Key) -> RawInput = RawInput::Press;
    let _: fn(Key) -> RawInput = RawInput::Release;
    let _: fn(Key, f32) -> RawInput = RawInput::Analog;
    let _: fn(Stick, Vec2) -> RawInput = RawInput::Stick;
    let _: fn(Vec2) -> RawInput = RawInput::Motion;
    let _: fn(Vec2) -> RawInput = RawInput::Pointer;
    let _: fn(Vec2) -> RawInput = RawInput::Mouse;
    let _: fn(f32) -> RawInput = RawInput::Wheel;
    let _: fn(bool) -> RawInput = RawInput::Focus;
    let _: fn(Vec2) -> RawInput = RawInput::Screen;
}

fn stick() {
    implements! { Stick: Clone + Copy + Debug + PartialEq + Send + Sync }
    is_only! { Stick: Left, Right }
}
