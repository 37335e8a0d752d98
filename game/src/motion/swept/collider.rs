use crate::{
    collide::Capsule,
    engine::*,
    math::{UP, ZERO},
};
use fyrox::{
    core::variable::VariableFlags,
    scene::collider::{Collider, ColliderShape},
};

/// Keeps a capsule's ends apart, in m, so that physics can tell its axis.
const LEAST_LENGTH: f32 = 1e-4;

/// Gives a Collider node the shape that its pawn sweeps, in the pawn's own frame. An unset one is left alone.
pub fn fit_collider(graph: &mut Graph, collider: Handle<Node>, shape: Capsule) {
    let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) else { return };
    let fitted = if shape.start == shape.end && shape.start == ZERO {
        ColliderShape::ball(shape.radius)
    } else {
        ColliderShape::capsule(shape.start, shape.end + UP * LEAST_LENGTH, shape.radius)
    };
    if *collider.shape() != fitted {
        collider.set_shape(fitted);
        collider.set_position(ZERO);
    }
}

/// The engine never clears the mark that a prefab leaves on a collider's density, and so works out its contacts afresh
/// in every step.
pub(crate) fn let_rest(graph: &mut Graph, collider: Handle<Node>) {
    let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) else { return };
    collider.field_mut("density", &mut |field| {
        field.into_iter().for_each(|field| {
            field.as_inheritable_variable_mut(&mut |density| {
                density.into_iter().for_each(|density| density.set_flags(density.flags() - VariableFlags::NEED_SYNC))
            })
        })
    });
}
