use crate::engine::*;
use fyrox::script::Script;

/// Keeps a script's place while it runs. It has no size, so it costs no allocation.
#[derive(Clone, ComponentProvider, Debug, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "5b0f3c1e-7a52-4d0b-9a64-0c1d6f2e8b17")]
struct StandIn;

impl ScriptTrait for StandIn {}

/// The engine adds only a script whose type is known, so a stand-in makes the room.
pub(crate) fn add_script(node: &mut Node, script: Script) {
    node.add_script(StandIn);
    let last = node.script_count() - 1;
    if let Some(room) = node.script_mut(last) {
        *room = script;
    }
}

/// Leaves a stand-in in the script's place.
pub(crate) fn take_script(script: &mut Script) -> Script {
    std::mem::replace(script, Script::new(StandIn))
}
