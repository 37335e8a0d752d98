//! What `scripts/platforms` runs: the game under Wayland, through PulseAudio and under Wine.

mod sound;

use crate::{
    desktop::{wait_for, Desktop, Process},
    support::*,
    window::{play, RECORDING},
};
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs weston"]
fn under_wayland_it_is_drawn_and_takes_the_keys_and_the_mouse() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let mut weston = Command::new("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--shell=kiosk-shell.so",
        "--socket=wayland",
        "--no-config",
    ]);
    weston
        .args(["--width=640", "--height=480"])
        .env("DISPLAY", &desktop.display)
        .env("XDG_RUNTIME_DIR", scratch.path(""));
    let _weston = Process(weston.stderr(Stdio::null()).spawn().unwrap());
    wait_for("weston", || scratch.path("wayland").exists().then_some(()));
    let level = project().join("data/levels/keep.rgs");
    let mut game = scratch.executor(&[level.to_str().unwrap(), "--record", RECORDING]);
    let game = Process(game.env("WAYLAND_DISPLAY", scratch.path("wayland")).spawn().unwrap());
    desktop.wait_for_picture();

    for (input, seconds) in
        [("mousemove 400 300 click 1", 0.5), ("keydown w", 1.0), ("keyup w mousemove_relative 80 0", 0.3)]
    {
        play(&desktop, &scratch, input, seconds);
    }
    drop(game);

    let lines = lines(&scratch.trace_of(RECORDING));
    let last = lines.last().unwrap();
    let start = &lines[0]["camera"]["position"];
    let gone = [0, 2].map(|axis| number(&last["camera"]["position"][axis]) - number(&start[axis]));
    assert!(gone[0].hypot(gone[1]) > 3.0, "{last}");
    assert!(scratch.read(RECORDING).contains("motion = [80, 0]"), "{}", scratch.read(RECORDING));
}

#[test]
#[ignore = "needs Wine, and WINDOWS_EXECUTOR"]
fn under_wine_a_playtest_of_two_levels_passes() {
    let scratch = Scratch::new();
    let program = std::env::var_os("WINDOWS_EXECUTOR").expect("scripts/platforms sets this");
    let mut wine = Command::new("wine");
    wine.arg(program)
        .args(["--headless", "--playtest", r"playtests\keep.toml", "--trace"])
        .arg(scratch.path("trace.jsonl"));
    let output =
        wine.current_dir(project()).env("WINEPREFIX", scratch.path("wine")).env("WINEDEBUG", "-all").output().unwrap();

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(lines(&scratch.read("trace.jsonl")).len(), 21 * 60 + 1);
}
