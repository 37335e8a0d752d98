//! The engine adds its sounds up with no limiter, and doubles one that is to the side. This turns them all down
//! for as long as they could clip together.

use crate::{camera::gain_at, engine::*, math::Vec3};
use fyrox::scene::sound::{listener::Listener, Sound, Status};

/// What the sum is held under. The rest is for a sound that rings on for a tick after it has gone.
const CEILING: f32 = 0.95;
/// By so much of the full gain a second it comes back, which is too slow to be heard pumping.
const RECOVERY: f32 = 0.3;

#[derive(Default)]
pub(super) struct Limiter {
    cut: f32,
    /// Where the listener was in the last tick, and its side. That saves a second walk through the graph.
    ear: Vec3,
    side: Vec3,
}

impl Limiter {
    /// The master gain to use in place of `wanted`. The engine hears of a node's change a tick later, so it is in time.
    pub fn limit(&mut self, graph: &Graph, wanted: f32, dt: f32) -> f32 {
        let needed = 1.0 - CEILING / (wanted * self.greatest_sum(graph));
        self.cut = (self.cut - RECOVERY * dt).max(needed).max(0.0);
        wanted * (1.0 - self.cut)
    }

    /// In the louder channel, if every sound were at its full swing at once. Music and other flat sounds are the
    /// game's own to mix.
    fn greatest_sum(&mut self, graph: &Graph) -> f32 {
        let state = graph.sound_context.state();
        let mut sums: [f32; 2] = [0.0; 2];
        for node in graph.linear_iter().filter(|node| node.is_globally_enabled()) {
            if node.cast::<Listener>().is_some() {
                self.ear = node.global_position();
                self.side = node.side_vector();
            }
            let is_heard = |sound: &&Sound| sound.status() == Status::Playing && sound.spatial_blend() > 0.0;
            let Some(sound) = node.cast::<Sound>().filter(is_heard) else { continue };
            let offset = sound.global_position() - self.ear;
            let blend = sound.spatial_blend();
            let bus = state.bus_graph_ref().buses_iter().skip(1).find(|bus| bus.name() == sound.audio_bus());
            let near = sound.gain().abs() * bus.map_or(1.0, |bus| bus.gain());
            let gain = near * (1.0 + blend * (gain_at(sound, state.distance_model(), offset.norm()) - 1.0));
            let placed = offset.try_normalize(f32::EPSILON).map_or(0.0, |way| way.dot(&self.side));
            let panning = sound.panning() * (1.0 - blend) + placed * blend;
            sums = [sums[0] + gain * (1.0 + panning), sums[1] + gain * (1.0 - panning)];
        }
        sums[0].max(sums[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, sound::SoundBuilder};

    #[test]
    fn it_cuts_at_once_by_what_would_clip_and_comes_back_slowly() {
        let (mut graph, mut limiter) = (Graph::new(), Limiter::default());
        let mut play = |graph: &mut Graph, gain: f32| {
            let sound = SoundBuilder::new(BaseBuilder::new()).with_gain(gain).with_status(Status::Playing).build(graph);
            (sound, limiter.limit(graph, 1.0, 0.1))
        };

        assert_eq!(play(&mut graph, 0.9).1, 1.0);
        let (loud, gain) = play(&mut graph, 1.0);
        assert!((gain * 1.9 - CEILING).abs() < 1e-5, "{gain}");
        graph[loud].set_spatial_blend(0.0);
        assert!((limiter.limit(&graph, 1.0, 0.1) - gain - 0.1 * RECOVERY).abs() < 1e-5);
        assert_eq!(limiter.limit(&graph, 1.0, 10.0), 1.0);
    }
}
