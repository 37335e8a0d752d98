use crate::{
    collide::Capsule,
    engine::*,
    math::{UP, ZERO},
};
use fyrox::scene::collider::{Collider, ColliderShape};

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
