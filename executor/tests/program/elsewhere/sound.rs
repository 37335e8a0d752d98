//! What a window's game sends to the speakers, recorded from a PulseAudio null sink.

use crate::{
    desktop::{wait_for, Desktop, Process},
    support::*,
};
use std::{
    f64::consts::TAU,
    process::{Command, Stdio},
};

const RATE: usize = 44_100;
const FLOOR: &str = "screen = [96, 54]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n";

/// Left and right, from -1 to 1, without the silence before and after.
fn record(playtest: &str) -> [Vec<f64>; 2] {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    scratch.write("sound.toml", playtest);
    scratch.write(".asoundrc", "pcm.!default { type pulse }");
    let at_home = |mut command: Command| {
        command.env("HOME", scratch.path("")).env("XDG_RUNTIME_DIR", scratch.path("")).stderr(Stdio::null());
        command
    };
    let mut server = at_home(Command::new("pulseaudio"));
    server.args([
        "-n",
        "--exit-idle-time=-1",
        "-L",
        "module-native-protocol-unix",
        "-L",
        "module-null-sink norewinds=1",
    ]);
    let _server = Process(server.spawn().unwrap());
    wait_for("PulseAudio", || {
        at_home(Command::new("pactl")).arg("info").output().unwrap().status.success().then_some(())
    });
    let mut recorder = at_home(Command::new("parec"));
    recorder.args(["--device=null.monitor", "--format=s16le", "--rate=44100", "--channels=2", "--latency-msec=50"]);
    let recorder = Process(recorder.stdout(std::fs::File::create(scratch.path("sound.raw")).unwrap()).spawn().unwrap());
    let mut game = at_home(scratch.executor(&["--playtest", "sound.toml"]));
    assert!(game.env("DISPLAY", &desktop.display).status().unwrap().success());
    drop(recorder);

    let bytes = std::fs::read(scratch.path("sound.raw")).unwrap();
    let sample =
        |frame: &[u8], side: usize| f64::from(i16::from_le_bytes([frame[2 * side], frame[2 * side + 1]])) / 32767.0;
    let frames: Vec<&[u8]> = bytes.chunks_exact(4).collect();
    let is_heard = |frame: &&[u8]| *frame != [0; 4];
    let heard = &frames[frames.iter().position(is_heard).expect("silence")..frames.iter().rposition(is_heard).unwrap()];
    [0, 1].map(|side| heard.iter().map(|frame| sample(frame, side)).collect())
}

/// The last second but one of a drone that hovers at `x`, where left is positive.
fn hovering(x: f64, gravity: f64) -> [Vec<f64>; 2] {
    let spawns = format!(
        "[[spawn]]\nprefab = 'data/pawns/fixed_camera.rgs'\nposition = [0, 20, 0]\n\
        [[spawn]]\nprefab = 'data/pawns/quadcopter.rgs'\nposition = [{x}, 20, 0]"
    );
    let sides = record(&format!("seconds = 12\ngravity = {gravity}\n{FLOOR}{spawns}"));
    sides.map(|side| side[side.len() - 2 * RATE..side.len() - RATE].to_vec())
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The strongest, in Hz.
fn pitch(samples: &[f64]) -> f64 {
    let strength = |hertz: &u32| {
        let turned =
            samples.iter().enumerate().map(|(at, &sample)| (sample, TAU * f64::from(*hertz) * at as f64 / RATE as f64));
        let (real, imaginary) =
            turned.fold((0.0, 0.0), |sum, (it, angle)| (sum.0 + it * angle.cos(), sum.1 + it * angle.sin()));
        f64::hypot(real, imaginary) as u64
    };
    f64::from((60..600).max_by_key(strength).unwrap())
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_drone_is_heard_on_its_own_side_and_higher_as_it_thrusts_harder() {
    let [light, heavy] = [hovering(3.0, 5.0), hovering(-3.0, 15.0)];
    println!("{:?}", [&light, &heavy].map(|sides| sides.each_ref().map(|side| (loudness(side), pitch(side)))));

    assert!(loudness(&light[0]) > 3.0 * loudness(&light[1]));
    assert!(loudness(&heavy[1]) > 3.0 * loudness(&heavy[0]));
    // A rotor's speed goes with the root of its thrust, which is 1.73 times as much. Its hum begins above zero.
    let rise = pitch(&heavy[1]) / pitch(&light[0]);
    assert!((1.3..1.74).contains(&rise), "{rise}");
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_fight_beside_running_engines_does_not_clip() {
    let spawn = |name: &str, x: f64| format!("[[spawn]]\nprefab = 'data/pawns/{name}.rgs'\nposition = [{x}, 0.2, 0]\n");
    let spawns =
        [spawn("first_person", 0.0), spawn("truck", 3.0), spawn("car", -3.0), spawn("quadcopter", 1.0)].concat();
    let cues = "[[at]]\ntime = 0\npossess = 'first_person'\n[[at]]\ntime = 0.5\nmotion = [0, 400]\npress = 'Q'\nrelease = 'Q'\n\
        [[at]]\ntime = 0.6\npress = 'MouseLeft'\n[[at]]\ntime = 9\npress = 'Q'\n";
    let sides = record(&format!("seconds = 14\n{FLOOR}{spawns}{cues}"));

    let peak = sides.concat().into_iter().map(f64::abs).fold(0.0, f64::max);
    println!("The peak is {peak}");
    assert!((0.2..0.99).contains(&peak), "{peak}");
}
