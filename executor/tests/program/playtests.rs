use crate::support::*;
use proptest::{prelude::*, test_runner::TestRunner};
use serde_json::json;
use std::fs;

fn example(name: &str) -> String {
    fs::read_to_string(project().join("playtests").join(name)).unwrap()
}

fn trace_of_text(text: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    scratch.write("test.toml", text);
    scratch.trace_of("test.toml")
}

#[test]
fn the_tour_takes_every_pawn_and_gives_the_same_trace_twice() {
    let trace = trace_of_text(example("tour.toml"));
    let lines = lines(&trace);

    assert!(trace == trace_of_text(example("tour.toml")));
    assert_eq!((lines.len(), events(&lines, "possess").count()), (3601, 9));
    assert!(lines.iter().all(|line| line["cameras"] == 1));
    assert!(events(&lines, "hit").any(|hit| hit["other"].as_str().unwrap().starts_with("Target")));
}

#[test]
fn the_lift_example_has_a_line_at_time_0_and_one_after_each_tick() {
    let lines = lines(&trace_of_text(example("lift.toml")));
    let (first, last) = (&lines[0], &lines[120]);

    assert_eq!((lines.len(), &first["time"], &last["time"]), (121, &json!(0.0), &json!(2.0)));
    assert_eq!(
        (&first["possessed"], &first["cursor"], &first["camera"]["fov"]),
        (&json!("walker"), &json!("locked"), &json!(75.0))
    );
    assert_eq!(first["nodes"]["lift"], json!({"position": [0.0, -0.5, 0.0], "yaw": 0.0, "pitch": 0.0, "roll": 0.0}));
    for (node, height) in [("lift", 3.5), ("walker", 4.0), ("walker/Camera", 5.65)] {
        assert!((number(&last["nodes"][node]["position"][1]) - height).abs() < 0.01, "{last}");
    }
}

#[test]
fn the_missile_example_hits_however_the_file_is_saved() {
    let text = example("missile.toml");
    let trace = trace_of_text(&text);
    let lines = lines(&trace);
    assert_eq!(
        events(&lines, "hit").map(|hit| [&hit["node"], &hit["other"]]).collect::<Vec<_>>(),
        [["missile", "quarry"]]
    );
    assert_eq!(lines[73]["events"][0]["kind"], "fire");

    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = text.replace("MouseLeft", " mouseleft ").replace("[[spawn]]", "[[ Spawn ]]").replace("mass", "MASS");
    let windows = format!("\u{FEFF}{}", text.replace('\n', " \r\n").replace("data/pawns/drone", r"Data\\Pawns\\Drone"));
    for variant in [utf16, shouted.into_bytes(), windows.into_bytes()] {
        assert!(trace_of_text(variant) == trace);
    }
}

#[test]
fn cues_take_effect_in_the_first_tick_that_starts_at_or_after_their_time() {
    let lines = lines(&trace_of_text(
        "seconds = 1\nrate = 10\ngravity = 2\n\
         [[box]]\nname = 'stone'\ncenter = [9, 0, 0]\nmass = 1\n\
         [[spawn]]\nprefab = 'data/pawns/travel.rgs'\nname = 'a'\n\
         [[spawn]]\nprefab = 'data/pawns/floater.rgs'\nname = 'b'\nposition = [3, 0, 0]\nset = { 'pawn.cursor' = 'Confined' }\n\
         [[at]]\ntime = 0.61\nremove = 'b'\n\
         [[at]]\ntime = 0.3\npossess = 'b'\n",
    ));

    let possessed: String = lines.iter().map(|line| line["possessed"].as_str().unwrap()).collect();
    assert_eq!(possessed, "aaaabbbbaaa");
    assert_eq!(lines[4]["cursor"], "confined");
    assert!(lines[7]["nodes"]["b"].is_object() && lines[8]["nodes"]["b"].is_null());
    assert!((number(&lines[10]["nodes"]["stone"]["position"][1]) + 1.0).abs() < 0.11);
}

#[test]
fn a_mistake_exits_with_2_and_names_the_file_the_line_and_the_cause() {
    let scratch = Scratch::new();
    let drone = "seconds = 1\n[[spawn]]\nprefab = 'data/pawns/drone.rgs'\n";
    for (text, place_and_cause) in [
        (String::new(), "line 1: `seconds` is missing"),
        ("secnods = 1".to_owned(), "line 1: `secnods` is not a key here. Did you mean `seconds`?"),
        ("\nseconds = -1".to_owned(), "line 2: `seconds` is -1"),
        ("seconds = 1e9".to_owned(), "from 0 to 86400"),
        ("seconds = 1\nrate = 0".to_owned(), "line 2: `rate` is 0"),
        ("seconds = 80000\nrate = 9000".to_owned(), "ticks"),
        (format!("seconds = 1\n{}", "[[box]]\n".repeat(20_001)), "line 20002: `box` is one too many"),
        ("seconds = 1\nlevel = 'lost.glb'".to_owned(), "line 2: `level` names"),
        ("seconds = 1\n[[at]]\ntime = 0\npress = ['Spcae']".to_owned(), "line 4: `press` names \"Spcae\""),
        ("seconds = 1\n[[box]]\nsize = [1, 0, 1]".to_owned(), "line 3: `size` is 0"),
        (drone[..drone.len() - 5].to_owned(), "line 3"),
        (
            format!("{drone}set = {{ max_lfit = 3 }}"),
            "line 4: `max_lfit` is not a field of \"drone\". Did you mean `max_lift`?",
        ),
        (format!("{drone}set = {{ 'Amr/length' = 3 }}"), "Did you mean \"Arm\"?"),
        (format!("{drone}set = {{ 'pawn.cursor' = 'Stuck' }}"), "Give one of Free, Locked, Confined"),
        (format!("{drone}[[at]]\ntime = 0\npossess = 'dorne'"), "line 6: `possess` names \"dorne\""),
    ] {
        scratch.write("bad.toml", text);

        let Outcome { status, errors, .. } = scratch.run(&["--playtest", "bad.toml", "--headless"]);

        assert!(status == 2 && errors.contains("bad.toml, line ") && errors.contains(place_and_cause), "{errors}");
    }
}

#[test]
fn a_mangled_playtest_is_played_or_refused() {
    const JUNK: [&str; 14] = ["", "[", "]", "{", "\"", "\\", "=", ".", ",", "\n", "é", "-", "nan", "/"];
    let (scratch, text) = (Scratch::new(), example("missile.toml").replace("seconds = 3", "seconds = 0.6"));
    let edits = proptest::collection::vec((80..text.len(), 0..4_usize, proptest::sample::select(&JUNK[..])), 1..3);
    let play = |edits: Vec<(usize, usize, &str)>| {
        let mut bytes = text.clone().into_bytes();
        for (at, length, junk) in edits {
            bytes.splice(at.min(bytes.len())..(at + length).min(bytes.len()), junk.bytes());
        }
        scratch.write("test.toml", bytes);

        let outcome = scratch.run(&["--playtest", "test.toml", "--headless"]);

        prop_assert!(
            outcome.status == 0 || (outcome.status == 2 && outcome.errors.contains("test.toml")),
            "{}",
            outcome.errors
        );
        Ok(())
    };
    TestRunner::deterministic().run(&edits, play).unwrap();
}

#[test]
fn a_failed_expectation_is_status_1_with_its_line_time_and_value() {
    let scratch = Scratch::new();
    let expect = |least: f32| format!("seconds = 1\n[[expect]]\ntime = 0.5\nvalue = \"time\"\nmin = {least}\n");
    let run = |text: String| {
        scratch.write("test.toml", text);
        scratch.run(&["--playtest", "test.toml", "--headless"])
    };

    let (passed, failed) = (run(expect(0.5)), run(expect(0.75)));

    assert_eq!((passed.status, passed.errors.as_str(), failed.status), (0, "", 1));
    assert!(failed.errors.contains("line 2: at 0.500 s `time` is 0.5, but at least 0.75"), "{}", failed.errors);
}

#[test]
fn a_name_that_no_level_of_the_run_has_is_refused_though_the_first_has_an_exit() {
    let scratch = Scratch::new();
    let run = |cues: &str| {
        let head = "level = 'data/levels/playground.rgs'\nseconds = 0.2\n[[at]]\ntime = 0.1";
        scratch.write("test.toml", format!("{head}\n{cues}"));
        scratch.run(&["--playtest", "test.toml", "--headless"])
    };
    for cues in ["possess = 'drnoe'", "damage = { drnoe = 3 }", "remove = 'drnoe'\nlevel = 'keep.rgs'"] {
        let outcome = run(cues);
        assert_eq!(outcome.status, 2, "{cues}");
        assert!(outcome.errors.contains("line 5") && outcome.errors.contains("\"drone\"?"), "{}", outcome.errors);
    }
    assert_eq!(run("remove = 'Gate switch'").status, 2);
    assert_eq!(run("remove = 'Gate switch'\nlevel = 'keep.rgs'").status, 0);
}

#[test]
fn the_examples_of_the_truck_and_of_the_network_meet_their_expectations() {
    for name in ["truck.toml", "together.toml"] {
        assert!(trace_of_text(example(name)).contains("\"possess\""), "{name}");
    }
}
