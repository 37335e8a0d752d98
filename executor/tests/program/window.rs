//! The game in a window, with real keys and a real mouse. What happened is read from its recording.

use crate::{
    desktop::{wait_for, Desktop},
    support::*,
};

pub const RECORDING: &str = "run.toml";

/// Gives input, and waits until the game has played on for so many seconds after it.
pub fn play(desktop: &Desktop, scratch: &Scratch, input: &str, seconds: f64) {
    let entries = || scratch.read(RECORDING).matches("[[at]]").count();
    let played = || scratch.read(RECORDING).lines().nth(1)?.strip_prefix("seconds =")?.trim().parse::<f64>().ok();
    let before = entries();
    desktop.xdotool(input);
    wait_for(input, || (entries() > before).then_some(()));
    let from = wait_for("the recording", played);
    wait_for("play to go on", || played().filter(|&now| now >= from + seconds));
}

#[test]
#[ignore = "needs Xvfb"]
fn real_input_turns_the_cameras_and_flies_the_drone_and_a_crash_leaves_a_recording() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let game = desktop.launch(scratch.executor(&["--record", RECORDING]));

    for (input, seconds) in [
        ("mousemove 500 300", 0.3),
        ("mousedown 3 mousemove_relative 100 0", 0.3),
        ("mouseup 3", 0.5),
        ("click 4", 0.5),
        ("key Tab", 0.1),
        ("key Tab", 0.1),
        ("keydown w", 1.0),
        ("click 1", 0.1),
    ] {
        play(&desktop, &scratch, input, seconds);
    }
    drop(game);

    let lines = lines(&scratch.trace_of(RECORDING));
    let taken: Vec<_> = events(&lines, "possess").map(|event| &event["node"]).collect();
    assert_eq!(taken, ["orbit", "travel", "drone"]);
    let turned = &lines.iter().rfind(|line| line["possessed"] == "orbit").unwrap()["camera"];
    assert!((number(&turned["yaw"]) - number(&lines[0]["camera"]["yaw"]) + 20.0).abs() < 0.4, "{turned}");
    assert!(scratch.read(RECORDING).contains("wheel = 1\n"));
    assert!(number(&lines.last().unwrap()["nodes"]["drone"]["position"][2]) > 3.0);
    assert_eq!(events(&lines, "fire").count(), 1);

    let whole = scratch.read(RECORDING);
    scratch.write("cut.toml", &whole[..whole.len() - 6]);
    assert_eq!(scratch.trace_of("cut.toml").lines().count(), lines.len());
}

#[test]
#[ignore = "needs Xvfb"]
fn each_mouse_count_looks_once_after_the_cursor_is_grabbed() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let level = project().join("data/pawns/drone.rgs");
    let game = desktop.launch(scratch.executor(&[level.to_str().unwrap(), "--record", RECORDING]));
    desktop.xdotool("getactivewindow windowsize --sync 320 240");
    wait_for("the grab to hold the cursor in the window", || desktop.holds_cursor().then_some(()));

    // Equal moves in a row look like the system's echo, and must all count.
    for input in ["mousemove_relative 100 0", "mousemove_relative 30 0 mousemove_relative 30 0 mousemove_relative 30 0"]
    {
        play(&desktop, &scratch, input, 0.3);
    }
    drop(game);

    let recording = scratch.read(RECORDING);
    let motions = recording.lines().filter_map(|line| line.strip_prefix("motion = [")?.split_once(','));
    assert_eq!(motions.map(|(right, _)| right.parse::<f64>().unwrap()).sum::<f64>(), 190.0);
    let lines = lines(&scratch.trace_of(RECORDING));
    let turned = number(&lines.last().unwrap()["camera"]["yaw"]) - number(&lines[0]["camera"]["yaw"]);
    // At 0.25° a count, times the pawn's `look_scale` of 0.4.
    assert!((turned + 19.0).abs() < 0.01, "{turned}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recording_goes_down_a_pipe() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    assert!(std::process::Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let pipe = scratch.path("pipe");
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    let mut game = desktop.launch(scratch.executor(&["--record", "pipe"]));

    desktop.xdotool("key Escape Up Return");
    assert!(wait_for("the game to quit", || game.0.try_wait().unwrap()).success());

    scratch.write(RECORDING, reader.join().unwrap());
    assert!(scratch.read(RECORDING).contains("press = \"Enter\""));
    assert_eq!(lines(&scratch.trace_of(RECORDING))[0]["possessed"], "orbit");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_rebound_in_the_menu_is_kept_after_a_restart() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let mut game = desktop.launch(scratch.executor(&[]));

    // Keys is the eighth row of the first page, and Quit the last. The third row of Keys is Move forward.
    let [to_keys, to_quit] = ["Down ".repeat(7), "Up ".repeat(8)];
    desktop.xdotool(&format!("key Escape {to_keys}Return Down Down Return i Escape {to_quit}Return"));
    assert!(wait_for("the game to quit", || game.0.try_wait().unwrap()).success());

    let game = desktop.launch(scratch.executor(&["--record", RECORDING]));
    play(&desktop, &scratch, "key 3", 0.1);
    play(&desktop, &scratch, "keydown i", 1.0);
    drop(game);

    let lines = lines(&scratch.trace_of(RECORDING));
    assert!(number(&lines.last().unwrap()["nodes"]["drone"]["position"][2]) > 3.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_playtest_in_a_window_gives_the_trace_that_it_gives_headless() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let tour = std::fs::read_to_string(project().join("playtests/tour.toml")).unwrap();
    scratch.write("tour.toml", tour.replace("seconds = 60", "seconds = 30\nscreen = [480, 360]"));

    let mut game = desktop.launch(scratch.executor(&["--playtest", "tour.toml", "--trace", "window.jsonl"]));

    assert!(wait_for("the playtest to end", || game.0.try_wait().unwrap()).success());
    assert!(scratch.read("window.jsonl") == scratch.trace_of("tour.toml"));
}
