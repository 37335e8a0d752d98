//! The model that a view is inside.

use crate::{
    collide::Filter,
    control::{pawn_at, Pawn},
    engine::*,
    math::Vec3,
    pawns::Character,
    script::Tick,
};

/// A blending view this near to the pawn's eyes, in m, is about to enter its model.
const INSIDE_OWN_MODEL: f32 = 0.7;
/// A character whose capsule is within so many m of the eye would fill the view.
const TOO_NEAR: f32 = 0.25;

/// `own` is the player's pawn.
pub(super) fn model_to_hide(tick: &Tick, own: &Pawn, eye: Vec3) -> Handle<Node> {
    if own.hidden_from_own_view.is_some() && (eye - own.eye().position).norm() < INSIDE_OWN_MODEL {
        return *own.hidden_from_own_view;
    }
    let near = tick.solids().moving_near(eye, TOO_NEAR, Filter::default()).filter_map(|(body, shape)| {
        let gap = (shape.nearest_on_axis(eye) - eye).norm() - shape.radius;
        let character = tick.graph().try_get_script_of::<Character>(body).ok().filter(|_| gap < TOO_NEAR)?;
        // One who is seen from their own head, and asks for nothing to be hidden, is meant to see their body.
        let is_own = pawn_at(tick.graph(), body).is_some_and(|pawn| std::ptr::eq(pawn, own));
        let is_meant = is_own && tick.graph().try_get_node(*own.camera).is_ok_and(|camera| camera.parent() == body);
        (!is_meant).then_some((gap, *character.body))
    });
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(Handle::NONE, |(_, model)| model)
}
