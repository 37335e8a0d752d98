//! Saved games that outlive their process.

use crate::support::*;
use serde_json::Value;

const WORLD: &str = r#"
[[box]]
center = [0, -0.5, 0]
size = [2000, 1, 2000]
mesh = true

[[spawn]]
prefab = "data/pawns/first_person.rgs"
name = "hero"

[[spawn]]
prefab = "data/pawns/car.rgs"
name = "car"
position = [20, 0.2, 0]
"#;

fn at(time: f64, keys: &str) -> String {
    format!("\n[[at]]\ntime = {time}\n{keys}\n")
}

fn write_playtest(scratch: &Scratch, name: &str, seconds: f64, entries: &[String]) {
    scratch.write(name, format!("seconds = {seconds}\n{WORLD}{}", entries.concat()));
}

#[track_caller]
fn assert_is_near(one: &Value, other: &Value) {
    let gap = (0..3).map(|axis| (number(&one[axis]) - number(&other[axis])).powi(2)).sum::<f64>().sqrt();
    assert!(gap < 0.01, "{one} is {gap} m from {other}");
}

/// Plays `before`, saves at 2 s, and returns the 2 s after that: of the unbroken run, and of a new process.
#[track_caller]
fn assert_goes_on_alike(before: &[String], held: &str) -> [Vec<Value>; 2] {
    let scratch = Scratch::new();
    write_playtest(&scratch, "first.toml", 4.0, &[before, &[at(2.0, "save = 'slot.save'")]].concat());
    write_playtest(&scratch, "second.toml", 2.5, &[at(0.5, &format!("load = 'slot.save'\npress = {held}"))]);
    let [unbroken, loaded] = ["first.toml", "second.toml"].map(|playtest| {
        let all = lines(&scratch.trace_of(playtest));
        all[all.len() - 120..].to_vec()
    });
    for (one, other) in unbroken.iter().zip(&loaded) {
        assert_eq!(one["possessed"], other["possessed"]);
        for name in ["hero", "car"] {
            assert_is_near(&one["nodes"][name]["position"], &other["nodes"][name]["position"]);
        }
    }
    [unbroken, loaded]
}

#[test]
fn a_jump_goes_on_in_a_new_process() {
    let jump = [at(0.5, "possess = 'hero'"), at(1.0, "press = 'W'"), at(1.8, "press = 'Space'")];
    let [_, loaded] = assert_goes_on_alike(&jump, "['W']");
    assert_eq!((&loaded[0]["nodes"]["hero"]["mode"], events(&loaded, "land").count()), (&"air".into(), 1));
}

#[test]
fn a_drive_goes_on_in_a_new_process() {
    let drive = [at(0.1, "possess = 'car'"), at(0.2, "press = 'W'"), at(1.7, "press = 'A'")];
    let [_, loaded] = assert_goes_on_alike(&drive, "['W', 'A']");
    assert!(number(&loaded[0]["nodes"]["car"]["velocity"][2]) > 5.0);
}

#[test]
fn a_grenade_bursts_where_it_would_have_in_a_new_process() {
    let throw = [
        at(0.1, "possess = 'hero'"),
        at(0.2, "press = 'Q'\nrelease = 'Q'"),
        at(0.7, "press = 'MouseLeft'\nrelease = 'MouseLeft'"),
    ];
    let runs = assert_goes_on_alike(&throw, "[]");
    let [unbroken, loaded] = runs.each_ref().map(|run| events(run, "burst").next().expect("nothing burst"));
    assert_is_near(&unbroken["position"], &loaded["position"]);
}

#[track_caller]
fn assert_loads(scratch: &Scratch) {
    write_playtest(scratch, "load.toml", 0.2, &[at(0.1, "load = 'slot.save'")]);
    let trace = lines(&scratch.trace_of("load.toml"));
    assert_eq!(trace.last().unwrap()["possessed"], "car");
}

#[test]
fn a_process_that_is_killed_while_it_saves_leaves_a_save_that_loads() {
    use std::{process::Stdio, thread::sleep, time::Duration};
    let scratch = Scratch::new();
    let saves = (10..3000).map(|tick| at(f64::from(tick) / 60.0, "save = 'slot.save'"));
    let entries: Vec<_> = [at(0.0, "possess = 'car'")].into_iter().chain(saves).collect();
    write_playtest(&scratch, "save.toml", 86_400.0, &entries);
    let written_at = || std::fs::metadata(scratch.path("slot.save")).and_then(|file| file.modified()).ok();

    for round in 0..20_u64 {
        let before = written_at();
        let mut saving = scratch.executor(&["--playtest", "save.toml", "--headless"]);
        let mut game = saving.stdout(Stdio::null()).spawn().unwrap();
        let has_saved = (0..60_000).inspect(|_| sleep(Duration::from_millis(1))).any(|_| written_at() != before);
        sleep(Duration::from_micros(round * 7919 % 20_000));
        game.kill().and_then(|()| game.wait()).unwrap();
        assert!(has_saved);
        assert_loads(&scratch);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gets_a_message_and_the_last_save_stays() {
    let scratch = Scratch::new();
    write_playtest(&scratch, "save.toml", 0.5, &[at(0.0, "possess = 'car'"), at(0.2, "save = 'slot.save'")]);
    scratch.trace_of("save.toml");
    let files = || std::fs::read_dir(scratch.path("")).unwrap().count();
    let before = (std::fs::read(scratch.path("slot.save")).unwrap(), files());

    // No file may grow past 512 bytes.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --playtest save.toml --headless";
    let mut limited = std::process::Command::new("sh");
    let output = limited.args(["-c", script, env!("CARGO_BIN_EXE_executor")]).current_dir(scratch.path("")).output();

    let errors = String::from_utf8_lossy(&output.unwrap().stderr).into_owned();
    assert!(errors.contains("slot.save") && errors.contains("Make room"), "{errors}");
    assert_eq!((std::fs::read(scratch.path("slot.save")).unwrap(), files()), before);
    assert_loads(&scratch);
}
