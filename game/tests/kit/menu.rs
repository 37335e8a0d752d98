//! The HUD, the pause menu and the player's settings.

use crate::support::*;
use pawnkit::input::Stick;
use std::fs;

fn two_pawns() -> (Rig, Handle<Node>, Handle<Node>) {
    let mut rig = rig_at(60.0);
    let (orbit, drone) = (rig.spawn("orbit", [0.0; 3]), rig.spawn("drone", [0.0, 9.0, 0.0]));
    (rig, orbit, drone)
}

fn open_keys(rig: &mut Rig) -> &mut Rig {
    rig.tap(Key::Escape).tick().click_on("Keys").tick()
}

#[track_caller]
fn assert_says(rig: &mut Rig, words: &str) {
    let hud = rig.hud();
    assert!(hud.contains(words), "{words:?} is not in:\n{hud}");
}

#[test]
fn the_hud_lists_the_pawns_marks_the_current_one_and_shows_its_keys_and_readouts() {
    let (mut rig, ..) = two_pawns();
    assert_says(&mut rig, "[1  Orbit] 2  Drone");
    assert_says(&mut rig, "Right drag Turn");

    rig.tap(Key::Tab).tick();
    for words in ["1  Orbit [2  Drone]", "Space Ctrl Climb, sink", "Height 9.0 m", "Thrust 9.8 N", "+"] {
        assert_says(&mut rig, words);
    }
    assert_says(rig.tap(Key::F1).tick(), "Previous pawn Backquote");
}

#[test]
fn hints_follow_the_device_that_was_used_last() {
    let (mut rig, ..) = two_pawns();

    assert_says(rig.tap(Key::PadRightBumper).tick(), "RT LT Climb, sink");
    assert_says(rig.tap(Key::W).tick(), "Space Ctrl Climb, sink");
}

#[test]
fn a_click_on_the_pawn_bar_takes_that_pawn_and_does_not_fire_at_any_window_size() {
    for size in [[800.0, 600.0], [1280.0, 720.0], [3840.0, 2160.0]] {
        let (mut rig, _, drone) = two_pawns();

        rig.input(RawInput::Screen(size.into())).tick().click_on("Drone").run(0.5);

        assert_eq!(rig.possessed(), drone);
        assert!(rig.events(EventKind::Fire).is_empty());
    }
}

#[test]
fn a_title_stays_the_text_that_it_is() {
    let (mut rig, orbit, _) = two_pawns();

    rig.set(orbit, "title = '[b]Écluse 无人机 {x}'").draw(1.0);

    assert_says(&mut rig, "[b]Écluse 无人机 {x}");
}

#[test]
fn the_menu_pauses_the_game_releases_the_keys_and_frees_the_cursor() {
    let (mut rig, _, drone) = two_pawns();
    let paused_at = rig.tap(Key::Tab).hold(Key::W).run(1.0).tap(Key::Escape).tick().position(drone);

    assert_eq!((rig.run(1.0).position(drone), rig.cursor()), (paused_at, Cursor::Free));

    rig.click_on("Resume").run(0.5);
    assert_eq!((*rig.pawn(drone).intent(), rig.cursor()), (Intent::default(), Cursor::Locked));
    assert!(rig.position(drone).z > paused_at.z + 1.0 && rig.events(EventKind::Fire).is_empty());
}

#[test]
fn without_the_menu_escape_frees_the_cursor_until_a_click() {
    let mut rig = Rig::with(Pawnkit::new().without_menu().without_hud(), 60.0);
    rig.spawn("drone", [0.0; 3]);

    assert_eq!(rig.tap(Key::Escape).tick().cursor(), Cursor::Free);
    assert_eq!(rig.tap(Key::MouseLeft).tick().cursor(), Cursor::Locked);
    assert!(rig.events(EventKind::Fire).is_empty() && rig.hud().is_empty());
}

#[test]
fn a_pad_alone_sets_sensitivity_invert_and_field_of_view() {
    let mut rig = rig_at(60.0);
    rig.spawn("floater", [0.0; 3]);
    let flick = |rig: &mut Rig| {
        _ = rig.input(RawInput::Stick(Stick::Left, Vec2::zeros())).input(RawInput::Stick(Stick::Left, -Vec2::y()))
    };

    flick(rig.tap(Key::PadStart).tick());
    rig.tap(Key::PadRight).tap(Key::PadRight).tap(Key::PadDown).tap(Key::PadSouth).tap(Key::PadDown).tap(Key::PadRight);
    let view = rig.tap(Key::PadEast).tick().mouse(100.0, 100.0).tick().view();

    assert_near!(view.pose.angles().yaw, -100.0 * 0.3 * 0.4);
    assert_near!(view.pose.angles().pitch, -10.0 + 100.0 * 0.3 * 0.4);
    assert_near!(view.fov, 80.0, 0.01);
}

#[test]
fn a_rebound_key_works_shows_in_the_hints_and_is_kept_until_the_defaults_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut rig = rig_at(60.0);
        let floater = rig.spawn("floater", [0.0; 3]);
        rig.keep_settings_in(&folder.path().join("new folder/settings.toml"));
        (rig, floater)
    };
    let moves_on = |rig: &mut Rig, key: Key| {
        rig.hold(key).tick();
        let moves = rig.pawn(rig.possessed()).intent().movement.z > 0.0;
        rig.release(key).tick();
        moves
    };
    open_keys(&mut start().0).click_on("Move forward").tick().tap(Key::I).tick();

    let (mut rig, _) = start();
    assert_eq!([Key::I, Key::W, Key::LeftStickUp].map(|key| moves_on(&mut rig, key)), [true, false, true]);
    assert_says(rig.tap(Key::Z).tick(), "I S Move");

    open_keys(&mut rig).click_on("defaults").tick();
    assert!(moves_on(&mut start().0, Key::W));
}

#[test]
fn a_conflict_is_shown() {
    let mut rig = rig_at(60.0);
    rig.spawn("floater", [0.0; 3]);

    open_keys(&mut rig).click_on("Move forward").tick().tap(Key::Space).tick();

    assert_says(&mut rig, "Space is also Lift up");
}

#[test]
fn a_damaged_settings_file_is_set_aside_and_the_game_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for (number, damage) in [(1, &b"sensitivity = 0.5\nvolume = [[["[..]), (2, b"\0\x01\0\0\x02"), (3, b"volume = nan")]
    {
        fs::write(&path, damage).unwrap();
        let (mut rig, ..) = two_pawns();

        assert_says(rig.keep_settings_in(&path).tick(), "The game starts on its defaults");
        assert_says(rig.tap(Key::Escape).tap(Key::S).tap(Key::D).tick(), "0.275");

        assert_eq!(fs::read(path.with_extension(format!("damaged-{number}.toml"))).unwrap(), damage);
    }
}

#[test]
fn settings_that_cannot_be_saved_still_apply() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut rig, ..) = two_pawns();

    rig.keep_settings_in(&file.path().join("settings.toml")).tap(Key::Escape).tap(Key::S).tap(Key::D).tick();

    assert_says(&mut rig, "0.275");
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn the_menu_keeps_to_the_middle_and_a_click_beside_it_resumes() {
    let mut rig = Rig::at(60.0);
    rig.spawn("floater", [0.0; 3]);

    assert!(rig.tap(Key::Escape).tick().point([640.0, 360.0]).tick().hud().contains("[Resume]"));
    rig.click_on("Paused").tick();
    assert!(rig.hud().contains("Paused"));
    rig.point([300.0, 360.0]).tap(Key::MouseLeft).tick();
    assert!(!rig.hud().contains("Paused"));
}
