//! Raw events, through bindings and actions, to an [`Intent`].

mod action;
mod bindings;
mod browser_keys;
mod clashes;
mod device;
mod devices;
mod faults;
mod hint;
mod intent;
mod key;
mod keyboard;
mod layout;
mod look;
mod mentions;
mod mouse;
mod pads;
mod raw;
mod stock_keys;
mod stroke;

pub use action::Action;
pub use device::Device;
pub use hint::Hint;
pub use intent::{Drag, Intent};
pub use key::Key;
pub use raw::{RawInput, Stick};

pub(crate) use bindings::{Binding, Bindings};
pub(crate) use clashes::{Clash, Situation};
pub(crate) use devices::Devices;
pub(crate) use faults::{UnknownActions, BINDINGS_FILE};
pub(crate) use hint::is_hinted;
pub(crate) use layout::{Bound, KeyShare, Layout};
pub(crate) use look::Look;
pub(crate) use mouse::Mouse;
pub(crate) use pads::{PadEvent, Pads};
pub(crate) use raw::InputQueue;
pub(crate) use stroke::{Manner, Stroke};
