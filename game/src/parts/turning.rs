//! Turning the moving parts of a machine.

use pawnkit::prelude::*;

/// Turns a model about one of its own axes by so many degrees, as for a propeller. Call it from `present`.
pub fn spin_model(graph: &mut Graph, model: Handle<Node>, axis: Vec3, degrees: f32) {
    if let Some(model) = graph.try_get_node_mut(model).ok().filter(|_| degrees != 0.0) {
        let turned = **model.local_transform().rotation() * Quat::from_scaled_axis(axis * degrees.to_radians());
        model.set_rotation(Quat::new_normalize(turned.into_inner()));
    }
}

/// Gives a part a rotation in its parent's frame. One that has it already, or is a rigid body, is left alone.
pub fn turn_part(graph: &mut Graph, part: Handle<Node>, angles: Angles) {
    let rotation = angles.rotation();
    let found = graph.try_get_node_mut(part).ok();
    if let Some(part) = found.filter(|part| **part.local_transform().rotation() != rotation && !part.is_rigid_body()) {
        part.set_rotation(rotation);
    }
}
