//! Handing launches and pushes to whatever moves a pawn.

use super::{pawn_at, pawn_at_mut};
use crate::{
    collide::Contact,
    math::ZERO,
    motion::MOST_SPEED,
    nodes,
    physics::Blow,
    script::{Shove, Tick},
};

/// Gives a dynamic body its shove at once, and leaves any other for its movement to take.
pub(super) fn hand_over(tick: &mut Tick, shove: Shove) {
    let Shove { launch, impulse } = sound_part(tick, shove);
    let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) else {
        return tick.shared.shoves.push((tick.node, Shove { launch, impulse }));
    };
    if let Some(velocity) = launch {
        body.set_lin_vel(velocity);
    }
    body.apply_impulse(impulse);
    body.wake_up();
}

/// Tells of the shoves that nothing has taken.
pub(crate) fn after_pawns(tick: &mut Tick) {
    while let Some((pawn, _)) = tick.shared.shoves.pop() {
        tick.report(format!(
            "Pawn \"{}\": it was launched or pushed, but nothing of it can be. \
            Give it a stock movement or a dynamic body, or have its script call `tick.take_shove()`.",
            nodes::name(tick.graph(), pawn)
        ));
    }
}

/// Passes a dynamic body's blow on to a swept pawn, and tells of the impact.
pub(crate) fn take_blow(tick: &mut Tick, blow: &Blow) {
    let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, blow.pawn) else { return };
    pawn.push(blow.impulse);
    tick.node = blow.pawn;
    tick.impact(&blow.contact, blow.speed);
    // Physics tells of any other.
    if blow.recoil.is_some() && pawn_at(tick.graph(), blow.contact.body).is_some() {
        tick.node = blow.contact.body;
        tick.impact(&Contact { body: blow.pawn, normal: -blow.contact.normal, ..blow.contact }, blow.speed);
    }
}

fn sound_part(tick: &mut Tick, shove: Shove) -> Shove {
    /// In N·s.
    const MOST_IMPULSE: f32 = 1e9;
    let mut keeps = |size: f32, most: f32, deed: &str, unit: &str| {
        let is_sound = size <= most;
        if !is_sound {
            let name = nodes::name(tick.graph(), tick.node);
            tick.report(format!(
                "Pawn \"{name}\": a {deed} of {size} {unit} was left out. Give it up to {most} {unit}."
            ));
        }
        is_sound
    };
    Shove {
        launch: shove.launch.filter(|velocity| keeps(velocity.norm(), MOST_SPEED, "launch", "m/s")),
        impulse: if keeps(shove.impulse.norm(), MOST_IMPULSE, "push", "N·s") { shove.impulse } else { ZERO },
    }
}
