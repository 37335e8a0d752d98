//! Giving a node back the properties that it had.

use crate::{
    engine::*,
    nodes,
    sim::differences::{differences, give},
};
use fyrox::core::log::Log;

pub(super) fn restore(node: &mut Node, then: &Node) {
    if node.name() != then.name() {
        node.set_name(then.name());
    }
    let pose = nodes::local_pose(then);
    if nodes::local_pose(node) != pose {
        nodes::set_local_pose(node, pose);
    }
    // A sound that is playing plays on.
    if node.is_sound() {
        return;
    }
    for (path, value) in differences(node, then) {
        if !give(node, &path, value) {
            Log::warn(format!("`{path}` of \"{}\" cannot be brought back from a snapshot.", then.name()));
        }
    }
}
