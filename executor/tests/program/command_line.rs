use crate::support::*;
use std::fs;

#[test]
fn the_stock_level_and_prefabs_pass_the_check() {
    let scratch = Scratch::new();
    let prefabs =
        ["pawns", "projectiles", "props"].map(|folder| fs::read_dir(project().join("data").join(folder)).unwrap());
    let files = prefabs
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path())
        .filter(|file| file.extension().unwrap() == "rgs");
    for file in files.chain(["data/levels/playground.rgs".into()]) {
        let outcome = scratch.run(&["--check", file.to_str().unwrap()]);

        assert_eq!((outcome.status, outcome.out.as_str()), (0, ""), "{file:?}");
    }
}

#[test]
fn the_check_lists_a_fault_a_line_and_exits_with_1() {
    let scratch = Scratch::new();
    let prefab = fs::read_to_string(project().join("data/parts/autopilot.rgs")).unwrap();
    scratch.write("мой level.rgs", prefab);

    let outcome = scratch.run(&["--check", "мой level.rgs"]);

    assert_eq!((outcome.status, outcome.out.lines().count()), (1, 2), "{}", outcome.out);
    assert!(outcome.out.lines().all(|line| line.starts_with("Autopilot \"autopilot\": ")));
}

#[test]
fn input_that_cannot_be_used_exits_with_2_and_says_why() {
    let scratch = Scratch::new();
    scratch.write("empty.glb", "");
    scratch.write("short.toml", "seconds = 0");
    scratch.write("five.toml", "seconds = 1\nplayers = 5");
    for (arguments, cause) in [
        (&["--check", "lost.rgs"][..], "lost.rgs: there is no such file"),
        (&["lost.glb"], "lost.glb: there is no such file"),
        (&["--override-scene", "empty.glb"], "empty.glb: the file is empty"),
        (&["--check", "."], "this is a folder"),
        (&["--playtest", "lost.toml", "--headless"], "lost.toml: there is no such file"),
        (&["--headless"], "Add --playtest FILE"),
        (&["--chek", "a.rgs"], "--check"),
        (&["--playtest", "short.toml", "--headless", "--trace", "no/such/trace.jsonl"], "the trace cannot be written"),
        (&["--playtest", "short.toml", "--headless", "--trace", "short.toml"], "will not overwrite"),
        (&["--players", "5"], "5 players cannot play this game on one screen. Ask for 1 to 4."),
        (&["--playtest", "five.toml", "--headless"], "a screen has players 1 to 4"),
        (&["--record", "short.toml"], "will not overwrite"),
    ] {
        // Elsewhere a missing level is told of in a window.
        if cfg!(target_os = "linux") || arguments.len() > 2 || arguments[0] == "--check" {
            let outcome = scratch.run(arguments);

            assert!(outcome.status == 2 && outcome.errors.contains(cause), "{arguments:?}: {}", outcome.errors);
        }
    }
    assert_eq!(scratch.read("short.toml"), "seconds = 0");
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_gets_a_plain_message() {
    let outcome = Scratch::new().run(&[]);

    assert!(outcome.status == 2 && outcome.errors.starts_with("error: there is no display"), "{}", outcome.errors);
}
