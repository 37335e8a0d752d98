//! Single nodes in the form of a saved game, for a copy on another machine.

use super::{
    format::Changes,
    patches::written,
    recording::{whole, NODE_REGION},
};
use crate::{engine::*, level::Loaders};
use fyrox::{
    core::pool::PayloadContainer,
    scene::{base::BaseBuilder, node::container::NodeContainer, pivot::PivotBuilder},
};

pub(crate) use super::changes::reader;

const REGION: &str = "Changes";

/// All of a node but its children and its scripts' state.
pub(crate) fn node_as_bytes(graph: &Graph, node: Handle<Node>) -> Result<Vec<u8>, VisitError> {
    let mut scratch = Graph::default();
    scratch.add_node_at_handle(PivotBuilder::new(BaseBuilder::new()).build_node(), graph.get_root());
    whole(graph, &mut scratch, node).map(|blob| blob.0)
}

pub(crate) fn node_of_bytes(bytes: &[u8], loaders: Loaders) -> Option<Node> {
    let mut read = NodeContainer::new_empty();
    read.visit(NODE_REGION, &mut reader(bytes, loaders).ok()?).ok()?;
    read.take().filter(|node| node.children().is_empty())
}

/// Its name, scale and settings, where they are not those of `original`. Links to other nodes are left out.
pub(crate) fn changes_as_bytes(now: &Node, original: &Node) -> Option<Vec<u8>> {
    let mut changes = Changes { pose: None, clips: Vec::new(), ..Changes::of(now, original, false) };
    changes.settings.retain(|setting| !setting.value.has_links());
    (!changes.is_empty()).then(|| written(REGION, &mut changes).ok())?
}

pub(crate) fn give_changes(node: &mut Node, bytes: &[u8], loaders: Loaders) -> Option<()> {
    let mut read = Changes::default();
    read.visit(REGION, &mut reader(bytes, loaders).ok()?).ok()?;
    let Changes { name, scale, settings, .. } = read;
    let scale = scale.filter(|&scale| crate::math::is_finite(scale));
    Changes { name, scale, settings, ..Changes::default() }.give_to(node, loaders).ok()
}
