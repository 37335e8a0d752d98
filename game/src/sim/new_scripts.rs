//! Scripts that are added to a node that is already there, and scripts that no one has registered.

use crate::{
    control::Pawn,
    engine::*,
    script::{each_field, has_live_state},
};
use fyrox::{
    core::log::Log,
    engine::SerializationContext,
    fxhash::{FxHashSet, FxHasher},
    script::Script,
};
use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
};

/// Up to so many nodes are all looked at in each tick. Of more, those with scripts are, and so many others in turn.
const FEW: u32 = 4096;
const IN_TURN: u32 = 64;

#[derive(Default)]
pub(super) struct ScriptWatch {
    /// Of the scripts on each node, by its index. 0 for none.
    fingerprints: Vec<u64>,
    /// The indices of the nodes that have any.
    scripted: BTreeSet<u32>,
    next: u32,
    /// The kinds that the kit does not run, and has looked at.
    strangers: FxHashSet<Uuid>,
    /// Whether any script has been in the scene that is not a stock one.
    pub has_seen_games_own: bool,
}

impl ScriptWatch {
    /// The nodes whose scripts are not as they were. The engine has no event for that.
    pub fn changed_nodes(&mut self, graph: &Graph, are_all_due: bool) -> Vec<Handle<Node>> {
        let count = graph.capacity();
        self.fingerprints.resize(count as usize, 0);
        let is_few = are_all_due || count <= FEW;
        let in_turn = if is_few { 0..count } else { self.next..count.min(self.next + IN_TURN) };
        self.next = in_turn.end % count;
        let scripted = self.scripted.iter().copied().filter(|_| !is_few);
        let has_changed = |&handle: &Handle<Node>| {
            let now = graph.try_get_node(handle).map(fingerprint);
            now.is_ok_and(|now| std::mem::replace(&mut self.fingerprints[handle.index() as usize], now) != now)
        };
        in_turn.chain(scripted).map(|index| graph.handle_from_index(index)).filter(has_changed).collect()
    }

    /// Notes the scripts that a node comes with.
    pub fn notice(&mut self, graph: &Graph, handle: Handle<Node>) {
        let now = graph.try_get_node(graph.handle_from_index(handle.index())).map_or(0, fingerprint);
        if now == 0 {
            self.scripted.remove(&handle.index());
        } else {
            self.scripted.insert(handle.index());
        }
        if let Ok(node) = graph.try_get_node(handle) {
            self.has_seen_games_own |=
                node.scripts().any(|script| !Reflect::type_name(script).starts_with("pawnkit::"));
            self.fingerprints.resize(graph.capacity() as usize, 0);
            self.fingerprints[handle.index() as usize] = now;
        }
    }

    /// The fault, once for each kind, if a script that the kit does not run looks as if it were meant to.
    /// Nothing tells at run time whether a type implements `Part`, so this goes by what it holds.
    pub fn complaint(&mut self, script: &Script, node: &str, engine: &SerializationContext) -> Option<String> {
        if !self.strangers.insert(script.id()) {
            return None;
        }
        let name = Reflect::type_name(script).rsplit("::").next().unwrap_or_default();
        let complaint = format!(
            "{name} \"{node}\": the script is not registered with the kit, so if it is a `Part` it never runs. \
            Add `.register::<{name}>()` to `Pawnkit::new()`."
        );
        let is_known_to_engine = engine.script_constructors.map().contains_key(&script.id());
        let mut copy = script.clone();
        let has_state = has_live_state(&mut copy);
        let has_marks = has_state || has_settings(&mut copy) || script.query_component_ref::<Pawn>().is_some();
        if has_marks && !is_known_to_engine {
            return Some(complaint);
        }
        // It may well be an ordinary script, which its players must not be bothered about.
        if has_state || !is_known_to_engine {
            Log::warn(complaint);
        }
        None
    }
}

fn fingerprint(node: &Node) -> u64 {
    if node.script_count() == 0 {
        return 0;
    }
    let mut hasher = FxHasher::default();
    (0..node.script_count()).for_each(|index| node.script(index).map(|script| script.id()).hash(&mut hasher));
    hasher.finish()
}

fn has_settings(script: &mut Script) -> bool {
    let mut has_any = false;
    each_field(script, &mut |field| field.value.as_inheritable_variable(&mut |setting| has_any |= setting.is_some()));
    has_any
}
