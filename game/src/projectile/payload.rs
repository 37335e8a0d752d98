//! What a shot does to the world, and how it looks and sounds doing it.

use fyrox::{core::arrayvec::ArrayVec, scene::sound::SoundBufferResource};
use pawnkit::{
    collide::{Contact, Solids},
    control::pawn_at_mut,
    motion::{
        flight::{GravityFrame, Strike},
        Mass,
    },
    nodes,
    prelude::*,
    script::{EventKind, Hit, Subject},
};

/// The most that a burst speeds anything up, in m/s.
const FASTEST_THROW: f32 = 14.0;
/// A burst of so many m or more shakes the view with a strength of 1.
const FULL_SHAKE_RADIUS: f32 = 4.0;
/// A burst throws things this much upwards for each unit outwards.
const THROW_LIFT: f32 = 0.4;
/// The share of the way to a surface over which a wall shelters it. The rest would find its own neighbours.
const SHELTERED_SHARE: f32 = 0.99;
/// A burst that reaches no more bodies than this allocates nothing.
const FEW_BODIES: usize = 32;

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
#[derive(Clone, Copy, Debug)]
pub struct Striker<'a> {
    name: Subject<'a>,
    node: Handle<Node>,
    shooter: Handle<Node>,
    kilograms: f32,
}

impl<'a> Striker<'a> {
    /// A shot with a node of its own, which hears of its hits. `shooter` may be unset.
    pub fn node(node: Handle<Node>, shooter: Handle<Node>, kilograms: f32) -> Self {
        Self { name: Subject::Node(node), node, shooter, kilograms }
    }

    /// A shot with no node. `name` is what a trace calls it.
    pub fn named(name: &'a str, shooter: Handle<Node>, kilograms: f32) -> Self {
        Self { name: Subject::Named(name), node: Handle::NONE, shooter, kilograms }
    }
}

impl Payload {
    /// Sends the `Hit` of a strike, and pushes what was struck. `Effects::impact` shows it.
    pub fn strike(&self, tick: &mut Tick, who: Striker, strike: &Strike) {
        let contact = &strike.contact;
        let mut hit = self.hit(who, contact, 1.0);
        hit.velocity = strike.arriving;
        hit.bounced = strike.bounced;
        tick.record(EventKind::Hit, who.name, contact.body, contact.point, contact.normal);
        if !tick.has_authority() {
            return;
        }
        tick.send_up(contact.collider, hit);
        tick.send_to(who.node, hit);
        if let Some((kilograms, _)) = contact.can_move.then(|| mass_and_centre(tick, contact.body)).flatten() {
            // By the reduced mass, so a heavy shot does not throw a light body faster than itself.
            let reduced = who.kilograms * kilograms / (who.kilograms + kilograms);
            push(tick, contact, (strike.arriving - strike.leaving) * reduced);
        }
    }

    /// Hits and pushes all in sight of `centre` that `filter` meets, if it has a burst. `Effects::burst` shows it.
    /// The filter must have room to ignore one more node.
    pub fn burst(&self, tick: &mut Tick, who: Striker, centre: Vec3, filter: Filter) {
        if *self.burst_radius <= 0.0 {
            return;
        }
        for contact in nearest_of_each_body(tick.solids(), centre, *self.burst_radius, filter) {
            // Walls shelter what is behind them. Crates do not.
            let way = (contact.point - centre) * SHELTERED_SHARE;
            if tick.solids().sweep_fixed(Capsule::ball(centre, 0.0), way, filter.and_ignoring(contact.body)).is_none() {
                self.blast(tick, who, centre, &contact);
            }
        }
        tick.shake(centre, (*self.burst_radius / FULL_SHAKE_RADIUS).min(1.0));
        tick.record(EventKind::Burst, who.name, who.shooter, centre, ZERO);
    }

    /// What a burst does to one body.
    fn blast(&self, tick: &mut Tick, who: Striker, centre: Vec3, contact: &Contact) {
        if !tick.has_authority() {
            return;
        }
        let strength = (1.0 - contact.gap / *self.burst_radius).clamp(0.0, 1.0);
        let mut hit = self.hit(who, contact, strength);
        hit.is_burst = true;
        tick.send_up(contact.collider, hit);
        if let Some((kilograms, middle)) = mass_and_centre(tick, contact.body) {
            let outwards = direction(middle - centre);
            let away = direction(outwards + GravityFrame::of(tick.gravity_at(middle)).up() * THROW_LIFT);
            push(tick, contact, away * strength * self.burst_impulse.min(kilograms * FASTEST_THROW));
        }
    }

    #[allow(clippy::field_reassign_with_default, reason = "outside the kit, a message cannot be built in one go")]
    fn hit(&self, who: Striker, contact: &Contact, strength: f32) -> Hit {
        let mut hit = Hit::default();
        hit.projectile = who.node;
        hit.shooter = who.shooter;
        hit.other = contact.body;
        hit.point = contact.point;
        hit.normal = contact.normal;
        hit.damage = *self.damage * strength;
        hit
    }
}

fn nearest_of_each_body(solids: &Solids, centre: Vec3, radius: f32, filter: Filter) -> impl Iterator<Item = Contact> {
    let mut first = ArrayVec::<Contact, FEW_BODIES>::new();
    let mut rest = Vec::<Contact>::new();
    solids.contacts(Capsule::ball(centre, 0.0), radius, filter, |contact| {
        match first.iter_mut().chain(&mut rest).find(|known| known.body == contact.body) {
            Some(known) if contact.gap < known.gap => *known = contact,
            Some(_) => {}
            None => rest.extend(first.try_push(contact).err().map(|full| full.element())),
        }
    });
    first.into_iter().chain(rest)
}

/// Of a dynamic body, or a swept pawn that can be pushed.
fn mass_and_centre(tick: &Tick, body: Handle<Node>) -> Option<(f32, Vec3)> {
    let graph = tick.graph();
    let of_body = Mass::of(graph, body).map(|mass| (mass.kilograms, nodes::pose(graph, body).point(mass.centre)));
    of_body.or_else(|| Some((tick.solids().bulk(body)?.kilograms, nodes::centre(graph, body))))
}

fn push(tick: &mut Tick, contact: &Contact, impulse: Vec3) {
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, contact.body) {
        body.apply_impulse_at_point(impulse, contact.point);
        body.wake_up();
    } else if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, contact.body) {
        pawn.push(impulse);
    }
}
