//! What a shot does to the world, and how it looks and sounds doing it.

use super::{effects::Effects, shot::Strike};
use crate::{
    collide::{Capsule, Contact, Filter},
    engine::*,
    math::{direction, Vec3, UP, ZERO},
    motion::Mass,
    nodes,
    script::{EventKind, Hit, Setting, Subject, Tick},
};
use fyrox::scene::sound::SoundBufferResource;

/// The most that a burst speeds anything up, in m/s.
const FASTEST_THROW: f32 = 14.0;
/// For so many seconds a bouncing shot passes through its shooter. Any other always does.
const LEAVING_SECONDS: f32 = 0.5;

/// What a projectile does to what it strikes, and how it looks and sounds.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Payload {
    /// The damage in its `Hit` message, in the game's own units.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    #[default(10.0.into())]
    pub damage: Setting<f32>,
    /// When its life ends it bursts, and strikes everything in sight within this many m. 0 is no burst.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub burst_radius: Setting<f32>,
    /// The push at the centre of the burst, in N·s.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(80.0.into())]
    pub burst_impulse: Setting<f32>,
    /// The colour of its trail and sparks, and of a pooled shot.
    #[default(Color::opaque(255, 200, 90).into())]
    pub color: Setting<Color>,
    /// Seconds that its trail lasts. 0 is no trail.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    pub trail_time: Setting<f32>,
    /// Played where it is fired.
    pub fire_sound: Setting<Option<SoundBufferResource>>,
    /// Played where it strikes.
    pub hit_sound: Setting<Option<SoundBufferResource>>,
    /// Played where it bursts.
    pub burst_sound: Setting<Option<SoundBufferResource>>,
}

/// Which shot is striking.
#[derive(Clone, Copy)]
pub(super) struct Striker<'a> {
    pub name: Subject<'a>,
    pub node: Handle<Node>,
    pub shooter: Handle<Node>,
    pub kilograms: f32,
}

/// What a shot of this age passes through.
pub(super) fn passes(node: Handle<Node>, shooter: Handle<Node>, bounces: bool, age: f32) -> Filter {
    Filter::ignoring(node).and_ignoring(if bounces && age > LEAVING_SECONDS { Handle::NONE } else { shooter })
}

impl Payload {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let key = |it: &Self| ([*it.damage, *it.burst_radius, *it.burst_impulse, *it.trail_time], *it.color);
        key(self) == key(other) && *self.hit_sound == *other.hit_sound && *self.burst_sound == *other.burst_sound
    }

    pub(super) fn strike(&self, tick: &mut Tick, effects: &mut Effects, who: Striker, strike: &Strike) {
        let Strike { contact, arriving, leaving, bounced, .. } = *strike;
        let hit = Hit { velocity: arriving, bounced, ..self.hit(who, &contact, 1.0) };
        tick.send_up(contact.collider, hit);
        tick.send_to(who.node, hit);
        tick.record(EventKind::Hit, who.name, contact.body, contact.point, contact.normal);
        if let Some(mass) = contact.can_move.then(|| Mass::of(tick.graph(), contact.body)).flatten() {
            // By the reduced mass, so a heavy shot does not throw a light body faster than itself.
            let reduced = who.kilograms * mass.kilograms / (who.kilograms + mass.kilograms);
            push(tick, &contact, (arriving - leaving) * reduced);
        }
        effects.impact(self, contact.point, contact.normal, -arriving.dot(&contact.normal));
    }

    pub(super) fn burst(&self, tick: &mut Tick, effects: &mut Effects, who: Striker, centre: Vec3, filter: Filter) {
        let radius = *self.burst_radius;
        if radius <= 0.0 {
            return;
        }
        let mut reached = std::mem::take(&mut effects.reached);
        tick.solids().contacts(Capsule::ball(centre, 0.0), radius, filter, |contact| {
            match reached.iter_mut().find(|known| known.body == contact.body) {
                Some(known) if contact.gap < known.gap => *known = contact,
                Some(_) => {}
                None => reached.push(contact),
            }
        });
        for contact in reached.drain(..) {
            // Walls shelter what is behind them. Crates do not.
            let shelter = tick.solids().sweep_fixed(
                Capsule::ball(centre, 0.0),
                (contact.point - centre) * 0.99,
                filter.and_ignoring(contact.body),
            );
            if shelter.is_some() {
                continue;
            }
            let strength = (1.0 - contact.gap / radius).clamp(0.0, 1.0);
            tick.send_up(contact.collider, Hit { is_burst: true, ..self.hit(who, &contact, strength) });
            if let Some(mass) = Mass::of(tick.graph(), contact.body) {
                let away = direction(
                    direction(nodes::pose(tick.graph(), contact.body).point(mass.centre) - centre) + UP * 0.4,
                );
                push(tick, &contact, away * strength * self.burst_impulse.min(mass.kilograms * FASTEST_THROW));
            }
        }
        effects.reached = reached;
        tick.record(EventKind::Burst, who.name, who.shooter, centre, ZERO);
        effects.burst(self, centre);
    }

    fn hit(&self, who: Striker, contact: &Contact, strength: f32) -> Hit {
        Hit {
            projectile: who.node,
            shooter: who.shooter,
            other: contact.body,
            point: contact.point,
            normal: contact.normal,
            velocity: ZERO,
            damage: *self.damage * strength,
            bounced: false,
            is_burst: false,
        }
    }
}

fn push(tick: &mut Tick, contact: &Contact, impulse: Vec3) {
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, contact.body) {
        body.apply_impulse_at_point(impulse, contact.point);
        body.wake_up();
    }
}
