//! How a script becomes one of a character's modes.

use super::{
    own_modes::{OwnMode, MOST_OWN_MODES},
    CharacterMovement,
};
use crate::{
    engine::*,
    motion::modes::{self, Mode},
    nodes,
    script::{ModeName, Part, Tick},
};

impl Tick<'_> {
    /// Gives this script, as a mode, to the character at or above its node. Call it in `start`.
    pub fn add_mode<T: Mode + Part>(&mut self, script: &T) {
        let name = script.name();
        let mode = OwnMode { node: self.node, kind: T::type_uuid(), as_mode: |script| Some(script.cast_mut::<T>()?) };
        if let Err(cause_and_cure) = add_own_mode(&mut self.scene.graph, mode, name) {
            self.report(format!("Mode \"{name}\" on \"{}\": {cause_and_cure}", nodes::name(self.graph(), self.node)));
        }
    }
}

fn add_own_mode(graph: &mut Graph, mode: OwnMode, name: &str) -> Result<(), String> {
    if name.is_empty() || name.len() > ModeName::LONGEST || modes::STOCK_NAMES.contains(&name) {
        return Err(format!("its name will not do. Give it one of its own, of 1 to {} bytes.", ModeName::LONGEST));
    }
    let no_character = "there is no character to move. Put the script on one, or on a node under one.";
    let known_of = |node: Handle<Node>| Some((node, graph[node].try_get_script_component::<CharacterMovement>()?));
    let (character, movement) = nodes::lineage(graph, mode.node).find_map(known_of).ok_or(no_character)?;
    let mut known: Vec<OwnMode> = movement.own_modes.to_vec();
    known.retain(|known| graph.is_valid_handle(known.node) && (known.node, known.kind) != (mode.node, mode.kind));
    if known.len() == MOST_OWN_MODES {
        return Err(format!("its character has {MOST_OWN_MODES} modes already. Remove one."));
    }
    known.push(mode);
    // By the tree, so that a hot reload leaves their order as it was.
    let order: Vec<Handle<Node>> = nodes::in_tree_order(graph, character).collect();
    known.sort_by_key(|known| order.iter().position(|&node| node == known.node));
    *graph[character].try_get_script_component_mut::<CharacterMovement>().ok_or(no_character)?.own_modes = known;
    Ok(())
}
