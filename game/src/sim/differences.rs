//! The settings in which two nodes of one kind differ.

use crate::engine::*;

/// Scripts and the tree are put back by themselves. What a player's camera hides is no part of the simulation.
/// A resource is locked while it is read, so one that both nodes have cannot be compared field by field.
const LEFT_ALONE: [&str; 4] = ["scripts", "resource", "render_mask", "render_target"];
/// No setting of a node is inside more structs than this.
const DEEPEST: usize = 4;

/// A setting's path, and its value.
pub(super) type Difference = (String, Box<dyn Reflect>);

/// With the values that `then` has.
pub(super) fn differences(now: &Node, then: &Node) -> Vec<Difference> {
    let mut changes: Vec<Difference> = Vec::new();
    find_changes(now, then, &mut Vec::new(), &mut changes);
    changes
}

/// Through the field's setter, so that physics hears of it. Returns whether the node has such a field.
pub(super) fn give(node: &mut Node, path: &str, value: Box<dyn Reflect>) -> bool {
    let mut is_set = false;
    (node as &mut dyn Reflect).set_field_by_path(path, value, &mut |result| is_set = result.is_ok());
    is_set
}

fn find_changes(now: &dyn Reflect, then: &dyn Reflect, path: &mut Vec<String>, changes: &mut Vec<Difference>) {
    let mut is_setting = false;
    now.as_inheritable_variable(&mut |now| {
        then.as_inheritable_variable(&mut |then| {
            let Some((now, then)) = now.zip(then) else { return };
            is_setting = true;
            if !now.value_equals(then) {
                changes.push((path.join("."), then.clone_value_box()));
            }
        });
    });
    if is_setting || path.len() == DEEPEST {
        return;
    }
    now.fields_ref(&mut |fields| {
        then.fields_ref(&mut |old_fields| {
            for (field, old) in fields.iter().zip(old_fields).filter(|(field, _)| !LEFT_ALONE.contains(&field.name)) {
                path.push(field.name.to_owned());
                find_changes(field.value.field_value_as_reflect(), old.value.field_value_as_reflect(), path, changes);
                path.pop();
            }
        });
    });
}
