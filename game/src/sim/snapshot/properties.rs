//! Giving a node back the properties that it had.

use crate::{engine::*, nodes};
use fyrox::core::log::Log;

/// Scripts and the tree are put back by themselves. What a player's camera hides is no part of the simulation.
const LEFT_ALONE: [&str; 3] = ["scripts", "resource", "render_mask"];
/// No setting of a node is inside more structs than this.
const DEEPEST: usize = 4;

pub(super) fn restore(node: &mut Node, then: &Node) {
    if node.name() != then.name() {
        node.set_name(then.name());
    }
    let pose = nodes::local_pose(then);
    if nodes::local_pose(node) != pose {
        node.local_transform_mut().set_position(pose.position).set_rotation(pose.rotation);
    }
    // A sound that is playing plays on.
    if node.is_sound() {
        return;
    }
    let mut changes: Vec<(String, Box<dyn Reflect>)> = Vec::new();
    find_changes(node, then, &mut Vec::new(), &mut changes);
    for (path, value) in changes {
        // Through the field's setter, so that physics hears of it.
        (node as &mut dyn Reflect).set_field_by_path(&path, value, &mut |result| {
            if result.is_err() {
                Log::warn(format!("`{path}` of \"{}\" cannot be brought back from a snapshot.", then.name()));
            }
        });
    }
}

/// Adds the path and the old value of each setting that differs.
fn find_changes(
    now: &dyn Reflect,
    then: &dyn Reflect,
    path: &mut Vec<String>,
    changes: &mut Vec<(String, Box<dyn Reflect>)>,
) {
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
