//! A whole `set` table.

use super::{find_node, no_such_node, Change, Target};
use crate::{
    engine::*,
    files::{Entry, LineError, Table, Value},
};
use fyrox::asset::manager::ResourceManager;

pub(crate) fn set_fields(
    graph: &mut Graph,
    resources: &ResourceManager,
    root: Handle<Node>,
    fields: &Table,
) -> Result<(), LineError> {
    for entry in &fields_of(fields) {
        let (node, wanted) = match entry.key.rsplit_once('/') {
            Some((child, field)) => {
                (find_node(graph, root, child).ok_or_else(|| no_such_node(graph, root, entry, child))?, field)
            }
            None => (root, entry.key.as_str()),
        };
        let target = Target { root, node, field: wanted, is_in_play: false };
        Change::new(graph, resources, target, entry)?.apply(graph, entry)?;
    }
    Ok(())
}

/// The entries of a `set`, by their whole paths. Without quotes, `pawn.look_scale = 1` is a table within a table.
pub(in crate::playtest) fn fields_of(table: &Table) -> Vec<Entry> {
    let whole = |entry: &Entry| match &entry.value {
        Value::Table(inner) => {
            let prefixed = |inner: Entry| Entry { key: format!("{}.{}", entry.key, inner.key), ..inner };
            fields_of(inner).into_iter().map(prefixed).collect()
        }
        _ => vec![entry.clone()],
    };
    table.entries.iter().flat_map(whole).collect()
}
