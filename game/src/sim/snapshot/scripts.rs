//! Scripts' state, in the form that a hot reload keeps it in.

use crate::{engine::*, script::add_script};
use fyrox::{
    asset::manager::ResourceManager,
    core::visitor::{error::VisitError, VisitorFlags},
    script::Script,
};
use std::sync::Arc;

const REGION: &str = "Script";

#[derive(Default)]
pub(super) struct KeptScripts(Vec<KeptScript>);

struct KeptScript {
    node: Handle<Node>,
    /// Among the node's scripts, without the gaps that removed ones leave for a tick.
    index: usize,
    bytes: Vec<u8>,
}

impl KeptScripts {
    /// With a complaint for each script that cannot be written.
    pub fn of(graph: &mut Graph, complaints: &mut Vec<String>) -> Self {
        let mut kept: Vec<KeptScript> = Vec::new();
        for (handle, node) in graph.pair_iter_mut() {
            let written: Vec<Result<Vec<u8>, VisitError>> = node.scripts_mut().map(write).collect();
            for (index, bytes) in written.into_iter().enumerate() {
                match bytes {
                    Ok(bytes) => kept.push(KeptScript { node: handle, index, bytes }),
                    Err(error) => complaints.push(complaint(node, "kept in", &error)),
                }
            }
        }
        Self(kept)
    }

    /// Gives their state back to the scripts of the nodes that `is_wanted` picks. Returns what went wrong.
    pub fn restore(
        &self,
        graph: &mut Graph,
        resources: &ResourceManager,
        is_wanted: impl Fn(Handle<Node>) -> bool,
    ) -> Vec<String> {
        let resources = Arc::new(resources.clone());
        let restore_one = |kept: &KeptScript| {
            let node = graph.try_get_node_mut(kept.node).ok()?;
            let error = read(node.scripts_mut().nth(kept.index)?, &kept.bytes, &resources).err()?;
            Some(complaint(node, "brought back from", &error))
        };
        self.0.iter().filter(|kept| is_wanted(kept.node)).filter_map(restore_one).collect()
    }
}

/// Without the engine's own flags, so that a script that has been started is not started again.
fn write(script: &mut Script) -> Result<Vec<u8>, VisitError> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    (**script).visit(REGION, &mut visitor)?;
    visitor.save_binary_to_vec()
}

fn read(script: &mut Script, bytes: &[u8], resources: &Arc<ResourceManager>) -> VisitResult {
    let mut visitor = Visitor::load_binary_from_memory(bytes)?;
    visitor.blackboard.register(resources.clone());
    (**script).visit(REGION, &mut visitor)
}

fn complaint(node: &Node, deed: &str, error: &VisitError) -> String {
    format!("Node \"{}\": its script cannot be {deed} a snapshot: {error}. Mend its `Visit`.", node.name())
}

/// Whether a script has been removed, whose place the engine has yet to close up.
pub(super) fn has_gap(node: &Node) -> bool {
    node.scripts().count() < node.script_count()
}

/// Gives `node` the kinds of script that `then` has, in their order. Returns whether any is new.
pub(super) fn match_kinds(node: &mut Node, then: &Node) -> bool {
    let held: Vec<usize> = (0..node.script_count()).filter(|&index| node.script(index).is_some()).collect();
    let mut held = held.into_iter();
    let mut is_any_new = false;
    for wanted in then.scripts() {
        match held.next().and_then(|index| node.script_mut(index)) {
            Some(script) if script.id() == wanted.id() => continue,
            Some(script) => *script = wanted.clone(),
            None => add_script(node, wanted.clone()),
        }
        is_any_new = true;
    }
    held.for_each(|extra| node.remove_script(extra));
    is_any_new
}
