//! What a script of the kit is, and what it is given each tick.

mod check;
mod fields;
mod gizmos;
mod kind;
mod live;
mod messages;
mod roster;
mod tick;

pub use check::{Check, Fault};
pub use gizmos::Gizmos;
pub use live::Live;
pub use messages::{
    Crossing, Crushed, Event, EventKind, Fired, Hit, Impact, Possess, PossessRefused, Possessed, Stopped,
};
pub use tick::Tick;

pub(crate) use fields::{each_field, mend_numbers, Field};
pub(crate) use kind::{enum_editor, list_editor, struct_editor, Kind, Kinds};
pub(crate) use messages::subscribe_to_all;
pub(crate) use roster::{lend, Roster, Stage};
pub(crate) use tick::{Party, Shared};

use fyrox::{
    core::{variable::InheritableVariable, TypeUuidProvider},
    script::ScriptTrait,
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;

/// A field that a designer edits. An instance follows its prefab until the field is changed on it.
pub type Setting<T> = InheritableVariable<T>;

/// When in a tick a script runs. Physics follows the last phase.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, strum_macros::VariantArray)]
#[non_exhaustive]
pub enum Phase {
    /// Players take and leave pawns.
    Players,
    /// Autopilots and a game's AI write intents.
    Controllers,
    /// Pawns turn intents into motion.
    Pawns,
    /// Thrusters, arms, weapons and triggers.
    Parts,
    /// Shots fly.
    Projectiles,
}

/// A script that runs in the kit's tick order. Add one with `Pawnkit::register`.
///
/// Before it starts, a number that is NaN or outside its `min_value` and `max_value` is reported
/// and replaced by its default.
pub trait Part: ScriptTrait + Clone + Default + TypeUuidProvider {
    /// Nothing may rely on the order within a phase.
    const PHASE: Phase;

    /// Runs before the first tick, and again after each hot reload and each save of a prefab, model or level.
    fn start(&mut self, _tick: &mut Tick) {}

    /// Runs once a tick, before physics.
    fn tick(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::Tick);
    }

    /// Runs once a tick, after physics.
    fn after_physics(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::AfterPhysics);
    }

    /// Reports set-up faults: at start, for `--check` and in the editor.
    fn check(&self, _check: &mut Check) {}

    /// Draws lines in the editor while the node is selected.
    fn gizmos(&self, _gizmos: &mut Gizmos) {}

    /// Adds Inspector editors for the script's own enums and structs, if it has any.
    fn editors(_editors: &PropertyEditorDefinitionContainer) {}
}
