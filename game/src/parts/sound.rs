use crate::engine::*;
use fyrox::scene::sound::Sound;

/// Sets a looping sound's pitch and gain. Changes too small to hear are skipped, as each takes a lock.
pub(crate) fn tune(graph: &mut Graph, node: Handle<Node>, pitch: f32, gain: f32) {
    if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) {
        let pitch = f64::from(pitch.clamp(0.05, 8.0));
        if (sound.pitch() - pitch).abs() > 0.002 || (sound.gain() - gain).abs() > 0.005 {
            sound.set_pitch(pitch);
            sound.set_gain(gain);
        }
    }
}

/// Plays a short sound from its start.
pub(crate) fn replay(graph: &mut Graph, node: Handle<Node>, pitch: f32) {
    if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) {
        sound.set_pitch(f64::from(pitch));
        sound.set_playback_time(0.0);
        sound.play();
    }
}
