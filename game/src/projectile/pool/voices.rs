//! A fixed set of sound nodes, which the sounds of shots take in turn.

use fyrox::scene::{
    base::BaseBuilder,
    sound::{Sound, SoundBufferResource, SoundBuilder, Status},
};
use pawnkit::{math::Random, nodes, prelude::*};

const VOICES: usize = 16;
const SOUNDS_PER_TICK: usize = 4;
/// Each sound is up to this share higher or lower than its file.
const PITCH_SPREAD: f32 = 0.06;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Voices {
    nodes: [Handle<Node>; VOICES],
    #[visit(skip)]
    last: usize,
    #[visit(skip)]
    waiting: Vec<Cue>,
    /// Those that were moved in the last tick. A sound starts a tick after its move, or it would start at its old place.
    #[visit(skip)]
    cued: Vec<Handle<Node>>,
}

#[derive(Debug)]
struct Cue {
    buffer: SoundBufferResource,
    position: Vec3,
    gain: f32,
}

impl Voices {
    pub fn add_missing_nodes(&mut self, graph: &mut Graph, parent: Handle<Node>) {
        for node in &mut self.nodes {
            if !graph.is_valid_handle(*node) {
                let sound =
                    SoundBuilder::new(BaseBuilder::new().with_name("Shot Sound").with_tag(nodes::UNSAVED.into()));
                *node = sound.with_radius(6.0).with_max_distance(200.0).build(graph).to_base();
                graph.link_nodes(*node, parent);
            }
        }
    }

    pub fn play(&mut self, sound: &Option<SoundBufferResource>, position: Vec3, gain: f32) {
        if let Some(buffer) = sound.as_ref().filter(|buffer| self.waiting.len() < SOUNDS_PER_TICK && buffer.is_ok()) {
            self.waiting.push(Cue { buffer: buffer.clone(), position, gain });
        }
    }

    pub fn present(&mut self, graph: &mut Graph, random: &mut Random) {
        for voice in self.cued.drain(..) {
            if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(voice) {
                sound.set_status(Status::Playing);
            }
        }
        for Cue { buffer, position, gain } in self.waiting.drain(..) {
            self.last = (self.last + 1) % VOICES;
            let voice = self.nodes[self.last];
            nodes::set_pose(graph, voice, position.into());
            if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(voice) {
                sound.set_buffer(Some(buffer));
                sound.set_status(Status::Stopped);
                sound.set_gain(gain);
                sound.set_pitch(f64::from(1.0 + PITCH_SPREAD * random.signed()));
                self.cued.push(voice);
            }
        }
    }
}
