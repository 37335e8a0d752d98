//! Sparks, smoke and sounds. Their numbers are fixed, however long the trigger is held.

use super::{sprites::Sprites, Payload};
use crate::{
    collide::Contact,
    engine::*,
    math::{Random, Vec3, UP, ZERO},
};
use fyrox::scene::{
    base::BaseBuilder,
    sound::{Sound, SoundBufferResource, SoundBuilder, Status},
};

const MOST_SPARKS: usize = 4096;
const VOICES: usize = 16;
/// More impacts than this in one tick make no more show.
const IMPACTS_PER_TICK: u32 = 48;
const SOUNDS_PER_TICK: usize = 4;
/// Slower impacts than this, in m/s, make none.
const QUIETEST_IMPACT: f32 = 1.0;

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

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Effects {
    voices: Vec<Handle<Node>>,
    next_voice: u32,
    random: Random,
    #[visit(skip)]
    sparks: Vec<Spark>,
    #[visit(skip)]
    next_spark: usize,
    #[visit(skip)]
    impacts: u32,
    #[visit(skip)]
    waiting_sounds: Vec<(SoundBufferResource, Vec3, f32)>,
    /// The voices that were moved in the last tick. A sound starts a tick after its move, or it would start at its old place.
    #[visit(skip)]
    cued: Vec<Handle<Node>>,
    /// Scratch space for a burst.
    #[visit(skip)]
    pub reached: Vec<Contact>,
}

impl Effects {
    pub fn start(&mut self, graph: &mut Graph, parent: Handle<Node>) {
        self.sparks.reserve(MOST_SPARKS);
        while self.voices.len() < VOICES {
            let voice = SoundBuilder::new(BaseBuilder::new().with_name("Shot Sound"))
                .with_radius(6.0)
                .with_max_distance(200.0)
                .build(graph);
            graph.link_nodes(voice, parent);
            self.voices.push(voice.to_base());
        }
    }

    pub fn tick(&mut self, graph: &mut Graph, dt: f32) {
        self.impacts = 0;
        self.sparks.retain_mut(|spark| {
            spark.velocity.y -= spark.weight * dt;
            spark.position += spark.velocity * dt;
            spark.age += dt;
            spark.age < spark.life
        });
        for voice in self.cued.drain(..) {
            if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(voice) {
                sound.set_status(Status::Playing);
            }
        }
        for (buffer, position, gain) in self.waiting_sounds.drain(..) {
            self.next_voice = (self.next_voice + 1) % VOICES as u32;
            let voice = self.voices.get(self.next_voice as usize).copied().unwrap_or_default();
            crate::nodes::set_pose(graph, voice, position.into());
            if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(voice) {
                sound.set_buffer(Some(buffer));
                sound.set_status(Status::Stopped);
                sound.set_gain(gain);
                sound.set_pitch(f64::from(1.0 + 0.06 * self.random.signed()));
                self.cued.push(voice);
            }
        }
    }

    pub fn muzzle(&mut self, payload: &Payload, position: Vec3, velocity: Vec3) {
        self.add(Spark {
            position,
            velocity,
            size: 0.05,
            growth: 0.8,
            life: 0.05,
            color: *payload.color,
            ..Spark::default()
        });
        self.play(&payload.fire_sound, position, 0.5);
    }

    /// Lays a trail from one place to the next.
    pub fn trail(&mut self, payload: &Payload, from: Vec3, to: Vec3, radius: f32) {
        let size = radius.max(0.03) * 1.2;
        let puffs = if *payload.trail_time > 0.0 { ((to - from).norm() / (size * 2.0)).min(8.0) } else { 0.0 };
        let count = (puffs + self.random.unit()) as u32;
        for index in 0..count {
            let (position, velocity) = (from.lerp(&to, index as f32 / count as f32), self.random.direction() * 0.2);
            self.add(Spark {
                position,
                velocity,
                size,
                growth: size * 3.0,
                life: *payload.trail_time,
                color: payload.color.with_new_alpha(110),
                ..Spark::default()
            });
        }
    }

    pub fn impact(&mut self, payload: &Payload, point: Vec3, normal: Vec3, speed: f32) {
        if speed < QUIETEST_IMPACT || self.impacts >= IMPACTS_PER_TICK {
            return;
        }
        self.impacts += 1;
        let (force, position) = ((speed / 20.0).min(1.0), point + normal * 0.03);
        for _ in 0..(2.0 + 6.0 * force) as u32 {
            let (velocity, life) =
                ((normal + self.random.direction() * 0.9) * (1.0 + 3.0 * force), 0.2 + 0.25 * self.random.unit());
            self.add(Spark {
                position,
                velocity,
                weight: 9.0,
                size: 0.025,
                life,
                color: *payload.color,
                ..Spark::default()
            });
        }
        self.add(Spark {
            position,
            size: 0.08 * force,
            growth: 1.5 * force,
            life: 0.12,
            color: *payload.color,
            ..Spark::default()
        });
        self.play(&payload.hit_sound, point, 0.15 + 0.45 * force);
    }

    pub fn burst(&mut self, payload: &Payload, position: Vec3) {
        let (reach, color) = (*payload.burst_radius, *payload.color);
        for _ in 0..14 {
            let (velocity, life) = ((self.random.direction() * 0.4 + UP * 0.3) * reach, 0.7 + 0.6 * self.random.unit());
            let smoke = Color::from_rgba(70, 66, 64, 150);
            self.add(Spark {
                position,
                velocity,
                size: reach * 0.12,
                growth: reach * 0.25,
                life,
                color: smoke,
                ..Spark::default()
            });
        }
        for _ in 0..40 {
            let (velocity, life) = (self.random.direction() * reach * 3.0, 0.3 + 0.5 * self.random.unit());
            self.add(Spark { position, velocity, weight: 9.0, size: 0.06, life, color, ..Spark::default() });
        }
        self.add(Spark {
            position,
            size: reach * 0.25,
            growth: reach * 2.0,
            life: 0.25,
            color: Color::opaque(255, 190, 90),
            ..Spark::default()
        });
        self.play(&payload.burst_sound, position, 1.0);
    }

    /// `ago`: how many seconds before the end of the last tick the frame shows.
    pub fn draw(&self, sprites: &mut Sprites, ago: f32) {
        for spark in &self.sparks {
            let color = spark.color.with_new_alpha((f32::from(spark.color.a) * (1.0 - spark.age / spark.life)) as u8);
            let streak = if spark.weight > 0.0 { spark.velocity * -0.02 } else { ZERO };
            sprites.add(spark.position - spark.velocity * ago, streak, spark.size + spark.growth * spark.age, color);
        }
    }

    fn add(&mut self, spark: Spark) {
        if self.sparks.len() < MOST_SPARKS {
            self.sparks.push(spark);
        } else {
            self.next_spark = (self.next_spark + 1) % MOST_SPARKS;
            self.sparks[self.next_spark] = spark;
        }
    }

    fn play(&mut self, sound: &Option<SoundBufferResource>, position: Vec3, gain: f32) {
        if let Some(sound) = sound.as_ref().filter(|sound| self.waiting_sounds.len() < SOUNDS_PER_TICK && sound.is_ok())
        {
            self.waiting_sounds.push((sound.clone(), position, gain));
        }
    }
}
