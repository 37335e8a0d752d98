//! What a script of the kit is, and what it is given each tick.

mod check;
mod clock;
mod editors;
mod fields;
mod gizmos;
mod journal;
mod kind;
mod live;
mod messages;
mod part;
mod phase;
mod place;
mod roster;
mod schedule;
mod shared;
mod stand_in;
mod tick;

pub use check::{Check, Fault};
pub use editors::{enum_editor, list_editor, struct_editor};
pub use fields::{mend_numbers, Setting};
pub use gizmos::Gizmos;
pub use journal::{Event, EventKind, Subject};
pub use live::Live;
pub use messages::{Crossing, Crushed, Fired, Hit, Impact, Possess, PossessRefused, Possessed, Stopped};
pub use part::Part;
pub use phase::{Frame, Phase};
pub use tick::Tick;

pub(crate) use clock::Clock;
pub(crate) use fields::each_field;
pub(crate) use kind::{Kind, Kinds};
pub(crate) use live::has_live_state;
pub(crate) use messages::{copy_of_message, subscribe_to_all};
pub(crate) use phase::Stage;
pub(crate) use roster::Roster;
pub(crate) use schedule::Schedule;
pub(crate) use shared::{Shared, SnapshotRequest};
pub(crate) use stand_in::add_script;
