//! Mouse look is drawn as it arrives, and so must not be drawn again between the ticks that play it.

use super::swing::Swing;
use crate::{
    control::Pawn,
    engine::*,
    math::{Angles, Vec2},
};

/// The look of the tick of `dt` that has just ended. `from` is the control rotation before it.
pub(super) fn swing_of_last_tick(
    graph: &Graph,
    (node, pawn): (Handle<Node>, &Pawn),
    from: Angles,
    dt: f32,
) -> Option<Swing> {
    let pivot = pawn.pivot(graph, node)?.position - pawn.velocity() * dt;
    // What else has turned the view, as the ground does, is drawn between the ticks.
    let by_look = Angles::new(from.yaw + pawn.intent().look.x, pawn.control_rotation().pitch, from.roll);
    let to = if *pawn.limit_yaw { pawn.control_rotation() } else { by_look };
    Some(Swing::between(pivot, pawn.in_world(from), pawn.in_world(to)))
}

/// The degrees of `look` that no tick has played yet, for a frame that shows the world `ago` seconds back.
pub(super) fn swing_since_last_tick(
    graph: &Graph,
    (node, pawn): (Handle<Node>, &Pawn),
    look: Vec2,
    ago: f32,
) -> Option<Swing> {
    let pivot = pawn.pivot(graph, node).filter(|_| look != Vec2::zeros())?.position - pawn.velocity() * ago;
    Some(Swing::between(pivot, pawn.view_rotation(), pawn.in_world(pawn.looked(look))))
}
