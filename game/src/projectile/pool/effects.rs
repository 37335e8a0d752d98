//! Sparks, smoke and sounds. Their numbers are fixed, however long the trigger is held.

use super::{sprites::Sprites, voices::Voices};
use pawnkit::{
    math::Random,
    motion::flight::{GravityFrame, Strike},
    prelude::*,
    projectile::Payload,
};

const MOST_SPARKS: usize = 4096;
/// More impacts than this in one tick make no more show.
const IMPACTS_PER_TICK: u32 = 48;
/// Slower impacts than this, in m/s, make none.
const QUIETEST_IMPACT: f32 = 1.0;
/// Faster impacts than this, in m/s, make no more.
const LOUDEST_IMPACT: f32 = 20.0;
/// How fast an ember falls, in m/s².
const EMBER_WEIGHT: f32 = 9.0;

/// What is seen and heard of a level's shots. A script gets it from `ShotPool::effects`.
/// Nothing that is simulated depends on it.
#[derive(Debug, SmartDefault, Visit)]
#[visit(optional)]
pub struct Effects {
    voices: Voices,
    #[visit(skip)]
    random: Random,
    #[visit(skip)]
    #[default(UP)]
    up: Vec3,
    #[visit(skip)]
    sparks: Vec<Spark>,
    #[visit(skip)]
    last_replaced: usize,
    #[visit(skip)]
    impacts_this_tick: u32,
    #[visit(skip)]
    dots: Vec<Vec3>,
    #[visit(skip)]
    next_dots: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spark {
    position: Vec3,
    velocity: Vec3,
    /// How fast it falls, in m/s².
    weight: f32,
    size: f32,
    growth: f32,
    age: f32,
    life: f32,
    color: Color,
}

impl Spark {
    /// Hangs in the air, and grows.
    fn puff(position: Vec3, size: f32, growth: f32, life: f32, color: Color) -> Self {
        Self { position, size, growth, life, color, ..Self::default() }
    }

    /// Flies off, and falls.
    fn ember(position: Vec3, velocity: Vec3, size: f32, life: f32, color: Color) -> Self {
        Self { position, velocity, weight: EMBER_WEIGHT, size, life, color, ..Self::default() }
    }
}

impl Effects {
    /// The flash and sound of a shot that is fired from a muzzle with this velocity.
    pub fn muzzle(&mut self, payload: &Payload, position: Vec3, velocity: Vec3) {
        self.add(Spark { velocity, ..Spark::puff(position, 0.05, 0.8, 0.05, *payload.color) });
        self.voices.play(&payload.fire_sound, position, 0.5);
    }

    /// Lays the trail of a shot of `radius` from one place to the next, if the payload has one.
    pub fn trail(&mut self, payload: &Payload, from: Vec3, to: Vec3, radius: f32) {
        let size = radius.max(0.03) * 1.2;
        let puffs = if *payload.trail_time > 0.0 { ((to - from).norm() / (size * 2.0)).min(8.0) } else { 0.0 };
        let count = (puffs + self.random.unit()) as u32;
        let color = payload.color.with_new_alpha(110);
        for index in 0..count {
            let position = from.lerp(&to, index as f32 / count as f32);
            let velocity = self.random.direction() * 0.2;
            self.add(Spark { velocity, ..Spark::puff(position, size, size * 3.0, *payload.trail_time, color) });
        }
    }

    /// The sparks and sound of a strike, the more the harder it is.
    pub fn impact(&mut self, payload: &Payload, strike: &Strike) {
        let normal = strike.contact.normal;
        let speed = -strike.arriving.dot(&normal);
        if speed < QUIETEST_IMPACT || self.impacts_this_tick >= IMPACTS_PER_TICK {
            return;
        }
        self.impacts_this_tick += 1;
        let force = (speed / LOUDEST_IMPACT).min(1.0);
        let position = strike.contact.point + normal * 0.03;
        for _ in 0..(2.0 + 6.0 * force) as u32 {
            let velocity = (normal + self.random.direction() * 0.9) * (1.0 + 3.0 * force);
            let life = 0.2 + 0.25 * self.random.unit();
            self.add(Spark::ember(position, velocity, 0.025, life, *payload.color));
        }
        self.add(Spark::puff(position, 0.08 * force, 1.5 * force, 0.12, *payload.color));
        self.voices.play(&payload.hit_sound, strike.contact.point, 0.15 + 0.45 * force);
    }

    /// The smoke, embers, flash and sound of a burst, if the payload has one.
    pub fn burst(&mut self, payload: &Payload, position: Vec3) {
        let reach = *payload.burst_radius;
        if reach <= 0.0 {
            return;
        }
        let smoke = Color::from_rgba(70, 66, 64, 150);
        for _ in 0..14 {
            let velocity = (self.random.direction() * 0.4 + self.up * 0.3) * reach;
            let life = 0.7 + 0.6 * self.random.unit();
            self.add(Spark { velocity, ..Spark::puff(position, reach * 0.12, reach * 0.25, life, smoke) });
        }
        for _ in 0..40 {
            let velocity = self.random.direction() * reach * 3.0;
            let life = 0.3 + 0.5 * self.random.unit();
            self.add(Spark::ember(position, velocity, 0.06, life, *payload.color));
        }
        self.add(Spark::puff(position, reach * 0.25, reach * 2.0, 0.25, Color::opaque(255, 190, 90)));
        self.voices.play(&payload.burst_sound, position, 1.0);
    }

    /// Shows a dot at each point for one tick, as for the arc of a throw.
    pub fn dots(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.next_dots.extend(points);
    }

    pub(super) fn add_missing_nodes(&mut self, graph: &mut Graph, parent: Handle<Node>) {
        self.sparks.reserve_exact(MOST_SPARKS - self.sparks.len());
        self.voices.add_missing_nodes(graph, parent);
    }

    pub(super) fn present(&mut self, tick: &mut Tick) {
        self.up = GravityFrame::of(tick.gravity()).up();
        self.impacts_this_tick = 0;
        self.sparks.retain_mut(|spark| {
            spark.velocity -= self.up * (spark.weight * tick.dt);
            spark.position += spark.velocity * tick.dt;
            spark.age += tick.dt;
            spark.age < spark.life
        });
        self.dots.clear();
        self.dots.append(&mut self.next_dots);
        self.voices.present(&mut tick.scene.graph, &mut self.random);
    }

    /// `ago`: how many seconds before the end of the last tick the frame shows.
    pub(super) fn draw(&self, sprites: &mut Sprites, ago: f32) {
        for spark in &self.sparks {
            let color = spark.color.with_new_alpha((f32::from(spark.color.a) * (1.0 - spark.age / spark.life)) as u8);
            let streak = if spark.weight > 0.0 { spark.velocity * -0.02 } else { ZERO };
            sprites.add(spark.position - spark.velocity * ago, streak, spark.size + spark.growth * spark.age, color);
        }
        for &dot in &self.dots {
            sprites.add(dot, ZERO, 0.035, Color::from_rgba(255, 255, 255, 200));
        }
    }

    fn add(&mut self, spark: Spark) {
        if self.sparks.len() < MOST_SPARKS {
            self.sparks.push(spark);
        } else {
            self.last_replaced = (self.last_replaced + 1) % MOST_SPARKS;
            self.sparks[self.last_replaced] = spark;
        }
    }
}
