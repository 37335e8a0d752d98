//! Setting a node's fields by their names in the Inspector.

mod candidates;
mod change;
mod finding;
mod table;
mod values;
mod variants;

pub(crate) use finding::find_node;
pub(crate) use table::set_fields;

pub(super) use change::{Change, Target};
pub(super) use finding::no_such_node;
pub(super) use table::fields_of;
