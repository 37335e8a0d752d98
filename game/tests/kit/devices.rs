//! Worn triggers, touchpads and tiny windows.

use crate::support::*;
use std::path::PathBuf;

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn lift_at(rig: &mut Rig, pull: f32) -> f32 {
    rig.input(RawInput::Analog(Key::PadRightTrigger, pull)).tick();
    rig.pawn(rig.possessed()).intent().movement.y
}

fn paused() -> Rig {
    let mut rig = rig_at(60.0);
    rig.spawn("floater", [0.0; 3]);
    rig.tap(Key::Escape).tick();
    rig
}

#[track_caller]
fn assert_scrolls_to(rig: &mut Rig, notches: &[f32], row: &str) {
    for &part in notches {
        rig.input(RawInput::Wheel(part)).tick();
    }
    assert!(rig.hud().contains(&format!("[{row}]")), "{}", rig.hud());
}

#[test]
fn a_resting_trigger_leaves_a_parked_car_where_it_is() {
    Rig::playtest(Pawnkit::new(), fixture("devices/resting_trigger.toml")).play_out();
}

#[test]
fn a_trigger_has_a_dead_zone_with_no_step_and_keeps_its_travel() {
    let mut rig = rig_at(60.0);
    rig.spawn("floater", [0.0; 3]);

    let lifts: Vec<f32> = (0..=100).map(|percent| lift_at(&mut rig, percent as f32 / 100.0)).collect();

    assert_eq!(lifts[..=10], [0.0; 11]);
    assert!(lifts[10..].windows(2).all(|pair| pair[1] > pair[0] && pair[1] - pair[0] < 0.021));
    assert_eq!([lifts[25], lifts[50], lifts[100]], [0.25, 0.5, 1.0]);
}

#[test]
fn the_stored_trigger_dead_zone_applies_and_is_saved_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::copy(fixture("format-2/settings.toml"), &path).unwrap();
    paused().keep_settings_in(&path).tap(Key::S).tap(Key::D).tick();
    assert!(std::fs::read_to_string(&path).unwrap().contains("sensitivity = 0.275"));

    let mut rig = rig_at(60.0);
    rig.keep_settings_in(&path).spawn("floater", [0.0; 3]);

    assert_eq!([0.25, 0.375, 0.5].map(|pull| lift_at(&mut rig, pull)), [0.0, 0.25, 0.5]);
}

#[test]
fn a_fifth_of_a_notch_leaves_the_menu_on_its_row() {
    let mut rig = Rig::playtest(Pawnkit::new(), fixture("devices/touchpad_in_menu.toml"));

    assert!(rig.run(0.9).hud().contains("[Resume]"));
    assert!(!rig.play_out().hud().contains("Paused"));
}

#[test]
fn the_menu_scrolls_a_row_for_each_whole_notch_and_stops_at_its_ends() {
    let rig = &mut paused();

    assert_scrolls_to(rig, &[0.0; 5], "Resume");
    assert_scrolls_to(rig, &[-0.025; 39], "Resume");
    assert_scrolls_to(rig, &[-0.025], "Sensitivity");
    assert_scrolls_to(rig, &[-3.0], "Volume");
    assert_scrolls_to(rig, &[-0.9, 1.0], "Field of view");
    assert_scrolls_to(rig, &[-1e9, -1.0], "Quit");
    assert_scrolls_to(rig, &[0.5; 40], "Resume");
}

#[test]
fn a_brush_of_the_touchpad_does_not_cancel_a_rebinding() {
    let mut rig = paused();
    rig.click_on("Keys").tick().click_on("Move forward").tick();

    assert!(rig.input(RawInput::Wheel(0.05)).tick().hud().contains("Press a key"));
    assert!(!rig.input(RawInput::Wheel(1.0)).tick().hud().contains("Press a key"));
}

#[test]
fn a_click_in_a_window_of_one_pixel_is_played() {
    Rig::playtest(Pawnkit::new(), fixture("devices/tiny_screen.toml")).play_out();
}

#[test]
fn the_hud_help_and_menu_survive_any_window_and_work_again_in_a_large_one() {
    for size in [[0.0, 0.0], [1.0, 1.0], [19.0, 700.0], [21.0, 3.0], [4000.0, 1.0], [1.0, 4000.0], [60.0, 40.0]] {
        let mut rig = rig_at(60.0);
        rig.spawn("orbit", [0.0; 3]);
        let drone = rig.spawn("drone", [0.0, 9.0, 0.0]);
        rig.set(drone, "max_lift = 1").input(RawInput::Screen(size.into()));

        for key in [Key::MouseLeft, Key::F1, Key::MouseLeft, Key::F1, Key::Escape, Key::MouseRight, Key::Escape] {
            rig.point([0.5, 0.5]).tap(key).tick().draw(0.5);
        }

        rig.input(RawInput::Screen([1280.0, 720.0].into())).tick().click_on("Drone").tick();
        assert_eq!(rig.possessed(), drone);
    }
}
