use pawnkit::{nodes, prelude::*, script::Offer};

/// Nearer than this to a pawn's axis, in m, a thing is neither before it nor behind it.
const UNDERFOOT: f32 = 0.3;
/// The cosine of the widest angle at which a thing is not behind it. The nearest point of a car that it walks along
/// is at a right angle.
const BESIDE: f32 = -0.3;
/// A thing may be let so far into a wall, in m, and still be in sight.
const SUNKEN: f32 = 0.06;

/// Lets the pawn that is ticking `use` the nearest thing within `reach` m and in its sight, and tells its player what
/// that is. Call it in a pawn's `tick`, and list `Action::USE` among its hints.
pub fn use_nearest(tick: &mut Tick, pawn: &Pawn, reach: f32) {
    let is_told = tick.is_presented() && tick.is_here(pawn.controller());
    if !pawn.is_driven() || !(is_told || pawn.intent().was_pressed(Action::USE)) {
        return;
    }
    let Some(offer) = nearest(tick, pawn, reach) else { return };
    let thing = offer.thing;
    if is_told {
        let prompt = offer.prompt.to_owned();
        tick.hud_for(tick.node).prompt("Use", Action::USE).label(&prompt).lasting(0.0);
    }
    if pawn.intent().was_pressed(Action::USE) {
        tick.use_thing(thing, tick.node);
    }
}

/// Has the pawn that is ticking use that thing, with no press.
pub fn use_nearest_now(tick: &mut Tick, pawn: &Pawn, reach: f32) {
    if let Some(thing) = nearest(tick, pawn, reach).map(|offer| offer.thing) {
        tick.use_thing(thing, tick.node);
    }
}

fn nearest<'a>(tick: &'a Tick, pawn: &Pawn, reach: f32) -> Option<Offer<'a>> {
    let mut offers = tick.offers().peekable();
    offers.peek().filter(|_| pawn.seat().is_none())?;
    let body = nodes::outline(tick.graph(), tick.node);
    let pose = tick.pose();
    let eye = pawn.sight(tick.graph(), tick.node);
    let up = pose.rotation * UP;
    let rated = offers.filter_map(|offer| {
        let from = body.nearest_on_axis(offer.volume.nearest(body.centre()));
        let point = offer.volume.nearest(from);
        let way = point - from;
        let is_ahead = || {
            let level = way - up * way.dot(&up);
            level.norm() < UNDERFOOT
                || [eye.forward(), pose.forward()]
                    .iter()
                    .any(|ahead| ahead.dot(&level) > BESIDE * level.norm() * (ahead - up * ahead.dot(&up)).norm())
        };
        let is_in_sight = |from: Vec3| {
            let line = (point - from).cap_magnitude(((point - from).norm() - SUNKEN).max(0.0));
            tick.solids().ray(from, line, Filter::ignoring(tick.node).and_ignoring(offer.thing)).is_none()
        };
        let is_usable = way.norm() <= reach && is_ahead() && (is_in_sight(eye.position) || is_in_sight(from));
        is_usable.then_some((way.norm(), offer))
    });
    rated.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, offer)| offer)
}
