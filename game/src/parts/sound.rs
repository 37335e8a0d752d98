use fyrox::scene::sound::Sound;
use pawnkit::prelude::*;

/// Smaller changes than these cannot be heard.
const LEAST_PITCH_CHANGE: f64 = 0.002;
const LEAST_GAIN_CHANGE: f32 = 0.005;

/// Sets a looping Sound node's pitch and gain. Changes too small to hear are skipped, as each takes a lock.
pub fn tune(graph: &mut Graph, node: Handle<Node>, pitch: f32, gain: f32) {
    let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else { return };
    let pitch = f64::from(pitch.clamp(0.05, 8.0));
    if (sound.pitch() - pitch).abs() > LEAST_PITCH_CHANGE || (sound.gain() - gain).abs() > LEAST_GAIN_CHANGE {
        sound.set_pitch(pitch);
        sound.set_gain(gain);
    }
}

/// Plays a short Sound node from its start.
pub fn replay(graph: &mut Graph, node: Handle<Node>, pitch: f32) {
    let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else { return };
    sound.set_pitch(f64::from(pitch));
    sound.set_playback_time(0.0);
    sound.play();
}
