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
mod mode_name;
mod part;
mod phase;
mod place;
mod roster;
mod schedule;
mod shared;
mod shove;
mod stand_in;
mod swept;
mod tick;

pub use crate::files::nearest;
pub use check::{Check, Fault};
pub use editors::{enum_editor, list_editor, struct_editor};
pub use fields::{mend_numbers, Setting};
pub use gizmos::Gizmos;
pub use journal::{Event, EventKind, Subject};
pub use live::Live;
pub use messages::{
    Crossing, Crushed, Fired, Hit, Impact, Jumped, Landed, ModeChanged, Possess, PossessRefused, Possessed, Stopped,
};
pub use mode_name::ModeName;
pub use part::Part;
pub use phase::{Frame, Phase};
pub use shove::Shove;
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
pub(crate) use stand_in::{add_script, take_script};
