//! A playtest as a test by itself.

use crate::support::*;
use std::panic::{catch_unwind, AssertUnwindSafe};

const HERO: &str = r#"seconds = 2
[[box]]
name = "floor"
center = [0, -0.5, 0]
size = [100, 1, 100]
[[spawn]]
prefab = "data/pawns/third_person.rgs"
name = "hero.1"
"#;

/// Plays `HERO` and then `rest`, which begins at line 9.
fn play(rest: &str) -> Result<Rig, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.toml");
    std::fs::write(&path, format!("{HERO}{rest}")).unwrap();
    let played = catch_unwind(AssertUnwindSafe(|| {
        let mut rig = Rig::playtest(Pawnkit::new(), &path);
        rig.play_out();
        rig
    }));
    played.map_err(|panic| *panic.downcast::<String>().unwrap())
}

#[track_caller]
fn assert_says(rest: &str, words: &[&str]) {
    let complaint = play(rest).err().expect("it passed");
    assert!(words.iter().all(|word| complaint.contains(word)), "{complaint}");
}

#[test]
fn expectations_that_hold_pass() {
    let expect = |keys: &str| format!("[[expect]]\n{}\n", keys.replace("; ", "\n"));
    let all = [
        "time = 0; until = 2; value = 'nodes.hero.1.position.1'; min = -0.001; max = 0.001",
        "time = 2; value = ' Nodes.HERO.1.Velocity.2 '; max = 0",
        "time = 1; value = 'possessed'; is = 'Hero.1'",
        "time = 0.5; value = 'time'; is = 0.5",
        "time = 0; value = 'cameras'; is = 1",
    ];
    assert_eq!(play(&all.map(expect).concat()).err(), None);
}

#[test]
fn a_failed_expectation_gives_its_line_its_first_time_and_the_value() {
    let rest = "[[expect]]\ntime = 0\nuntil = 2\nvalue = 'time'\nmax = 1.49\n[[expect]]\ntime = 1\nvalue = 'cursor'\nis = 'free'";
    assert_says(
        rest,
        &["line 9: at 1.500 s `time` is 1.5, but at most 1.49", "line 14: at 1.000 s `cursor` is \"locked\""],
    );
    assert_eq!(play(rest).err().unwrap().lines().count(), 2);
}

#[test]
fn a_launch_of_no_pawn_or_at_no_number_is_refused() {
    assert_says("[[at]]\ntime = 1\nlaunch = { 'hero.1' = [0, nan, 0] }", &["line 11", "hero.1"]);
    assert_says("[[at]]\ntime = 1\nlaunch = { hero = [0, 1, 0] }", &["line 11", "Did you mean \"hero.1\""]);
    assert_says("[[at]]\ntime = 1\npush = { floor = [0, 1, 0] }", &["line 11", "not a pawn"]);
}

#[test]
fn a_value_that_is_not_in_the_trace_fails_with_advice() {
    assert_says(
        "[[expect]]\ntime = 1\nvalue = 'nodes.floor.positon.1'\nmin = 0",
        &["line 9", "did you mean `position`"],
    );
    assert_says("[[expect]]\ntime = 1\nvalue = 'nodes.floor.position.3'\nmin = 0", &["3 items"]);
    assert_says("[[expect]]\ntime = 1\nvalue = 'nodes.floor.position'\nmin = -9", &["is [0.0,-0.5,0.0]"]);
}

#[test]
fn an_expectation_that_cannot_be_checked_is_refused() {
    assert_says("[[expect]]\ntime = 3\nvalue = 'time'\nmin = 0", &["line 10", "raise `seconds`"]);
    assert_says("[[expect]]\ntime = 1\nuntil = 0.5\nvalue = 'time'\nmin = 0", &["line 11", "before `time`"]);
    assert_says("[[expect]]\ntime = 1\nvalue = 'time'", &["expects nothing"]);
    assert_says("[[expect]]\ntime = 1\nvalue = 'time'\nmin = 2\nmax = 1", &["Swap"]);
    assert_says("[[expect]]\ntime = 1\nvalue = 'time'\nmin = nan", &["line 12", "NaN"]);
}

#[test]
fn quitting_early_fails_what_was_not_checked() {
    let quit = "[[at]]\ntime = 0.1\npress = ['Escape']\n[[at]]\ntime = 0.2\npress = ['ArrowUp']\n[[at]]\ntime = 0.3\npress = ['Enter']\n";
    assert_says(&format!("{quit}[[expect]]\ntime = 2\nvalue = 'time'\nmin = 0"), &["ended before `time`"]);
}

#[test]
fn fields_are_set_in_play() {
    let set = "'hero.1/movement.speed' = 3, 'hero.1/Arm/length' = 7, 'floor/local_position' = [0, -1.5, 0]";
    let rig = play(&format!("[[at]]\ntime = 0\npress = 'W'\n[[at]]\ntime = 0.5\nset = {{ {set} }}")).unwrap();

    let hero = rig.find("hero.1");
    assert_near!(rig.velocity(hero).z, 3.0);
    assert_near!(rig.position(hero).y, -1.0);
    assert_eq!(*rig.script::<pawnkit::parts::SpringArm>(rig.find("hero.1/Arm")).length, 7.0);
}

#[test]
fn a_bad_change_in_play_is_refused() {
    assert_says("[[at]]\ntime = 1\nset = { speed = 3 }", &["line 11", "names no node"]);
    assert_says("[[at]]\ntime = 1\nset = { 'heor.1/speed' = 3 }", &["Did you mean \"hero.1\""]);
    assert_says("[[at]]\ntime = 1\nset = { 'hero.1/sped' = 3 }", &["Did you mean `speed`"]);
    assert_says("[[at]]\ntime = 1\nset = { 'hero.1/movement.speed' = -3 }", &["from 0 to 10000"]);
    assert_says("[[at]]\ntime = 1\nset = { 'hero.1/movement.speed' = nan }", &["NaN"]);
}

#[test]
fn a_spawn_is_placed_in_its_parents_frame() {
    let child =
        "[[spawn]]\nprefab = 'data/parts/trigger.rgs'\nname = 'tag'\nparent = 'mast'\nposition = [0, 1, 2]\nyaw = 10\n";
    let rig =
        play(&format!("{child}[[box]]\nname = 'mast'\ncenter = [5, 3, 0]\nyaw = 90\nvelocity = [1, 0, 0]")).unwrap();

    assert_near!(rig.position(rig.find("mast/tag")), Vec3::new(9.0, 4.0, 0.0), 0.001);
    assert_near!(rig.angles(rig.find("tag")).yaw, 100.0, 0.01);
    assert_says("parent = 'hero.1/Arm'", &["line 9", "names this spawn"]);
    assert_says("parent = 'flor'", &["Did you mean \"floor\""]);
}

#[test]
fn a_box_has_the_friction_that_it_is_given() {
    let rig = play("[[box]]\nname = 'puck'\ncenter = [5, 0.25, 0]\nsize = [1, 0.5, 1]\nmass = 2\nvelocity = [0, 0, 6]\nfriction = 0.1").unwrap();

    assert_near!(rig.position(rig.find("puck")).z, 36.0 / (2.0 * 0.4 * GRAVITY));
}
