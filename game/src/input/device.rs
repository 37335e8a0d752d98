use fyrox::core::visitor::prelude::*;

/// What an input comes from.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard, the mouse and the window.
    #[default]
    Keyboard,
    /// A gamepad, counted from 0 as they were plugged in.
    Pad(u32),
    /// Whichever gamepad no one has. With none it is `SecondKeys` if no one has those, and else the next to be plugged in.
    FreePad,
    /// The keys under `[second_player]` in the bindings file.
    SecondKeys,
}
