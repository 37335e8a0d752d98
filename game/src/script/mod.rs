//! What a script of the kit is, and what it is given each tick.

mod acting;
mod check;
mod clock;
mod editors;
mod errands;
mod fields;
mod game_messages;
mod gizmos;
mod hud;
mod journal;
mod kept_messages;
mod kind;
mod live;
mod messages;
mod mode_name;
mod offers;
mod part;
mod phase;
mod place;
mod roster;
mod schedule;
mod shared;
mod shove;
mod signals;
mod stand_in;
mod swept;
mod tick;
mod travelling;
mod view_nodes;

pub use crate::files::nearest;
pub use check::{Check, Fault};
pub use editors::{enum_editor, list_editor, struct_editor};
pub use errands::Destination;
pub use fields::{mend_numbers, Setting};
pub use game_messages::{Concluded, Damaged, Deed, Died, PlayerJoined, PlayerLeft, Respawned, Switched, Used};
pub use gizmos::Gizmos;
pub use hud::{Anchor, Hud, HudEntry, StockPanel};
pub use journal::{Event, EventKind, Subject};
pub use live::Live;
pub use messages::{
    Crossing, Crushed, Fired, Hit, Impact, Jumped, Landed, ModeChanged, Possess, PossessRefused, Possessed, Stopped,
};
pub use mode_name::ModeName;
pub use offers::Offer;
pub use part::Part;
pub use phase::{Frame, Phase};
pub use shove::Shove;
pub use tick::Tick;
pub use view_nodes::ViewNodes;

pub(crate) use clock::Clock;
pub(crate) use errands::{Errand, Slot, Whereabouts};
pub(crate) use fields::each_field;
pub(crate) use hud::{Content, HudBoard, OwnWidget};
pub(crate) use kept_messages::{subscribe_to_all, KeptMessage};
pub(crate) use kind::{Kind, Kinds};
pub(crate) use live::has_live_state;
pub(crate) use offers::Offers;
pub(crate) use phase::Stage;
pub(crate) use roster::Roster;
pub(crate) use schedule::Schedule;
pub(crate) use shared::{Shared, SnapshotRequest};
pub(crate) use signals::Signals;
pub(crate) use stand_in::{add_script, take_script};
pub(crate) use view_nodes::view_layer;
