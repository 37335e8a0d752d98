//! Raw events, through bindings and actions, to an [`Intent`].

mod action;
mod bindings;
mod device;
mod devices;
mod intent;
mod key;
mod layout;
mod look;
mod mouse;
mod pads;
mod raw;

pub use action::{Action, Hint};
pub use device::Device;
pub use intent::{Drag, Intent};
pub use key::Key;
pub use raw::{RawInput, Stick};

pub(crate) use action::STOCK;
pub(crate) use bindings::{Binding, Bindings};
pub(crate) use devices::Devices;
pub(crate) use layout::{Bound, Layout};
pub(crate) use look::Look;
pub(crate) use mouse::Mouse;
pub(crate) use pads::{PadEvent, Pads};
pub(crate) use raw::InputQueue;
