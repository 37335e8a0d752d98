//! What was left out of a model as it loaded. It is kept in the properties of the model's root, which every instance
//! inherits, so it is told wherever the model is used.

use crate::engine::*;
use fyrox::scene::base::{Property, PropertyValue};
use std::cell::RefCell;

const PROPERTY: &str = "Pawnkit: left out";
/// A file that is wrong in one way a thousand times would hide every other fault.
const MOST: usize = 40;

/// Each is a cause and its cure.
#[derive(Default)]
pub(super) struct Notes(RefCell<Vec<String>>);

impl Notes {
    pub fn add(&self, note: String) {
        let mut notes = self.0.borrow_mut();
        if notes.len() < MOST && !notes.contains(&note) {
            notes.push(note);
        }
        if notes.len() == MOST {
            notes.push(format!("only the first {MOST} things that are left out are listed. Mend those to see more."));
        }
    }

    pub fn into_vec(self) -> Vec<String> {
        self.0.into_inner()
    }
}

pub(super) fn attach(graph: &mut Graph, notes: impl IntoIterator<Item = String>) {
    let root = graph.get_root();
    for note in notes {
        graph[root].properties.push(Property { name: PROPERTY.to_owned(), value: PropertyValue::String(note) });
    }
}

/// A note that was saved with a node's own properties may no longer be true.
pub(super) fn drop_saved(graph: &mut Graph) {
    let is_note = |property: &Property| property.name == PROPERTY;
    for node in graph.linear_iter_mut() {
        if node.properties.is_modified() && node.properties.iter().any(is_note) {
            node.properties.retain(|property| !is_note(property));
        }
    }
}

/// What was left out of the model whose root this is.
pub(crate) fn left_out(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = String> + '_ {
    let properties = graph.try_get_node(node).into_iter().flat_map(|node| node.properties.iter());
    properties.filter(|property| property.name == PROPERTY).filter_map(|property| match &property.value {
        PropertyValue::String(note) => Some(note.clone()),
        _ => None,
    })
}
