//! Playing on a touch screen.

use crate::support::*;
use proptest::prelude::*;
use std::path::Path;

/// A phone on its side, with three pixels to a point.
const PHONE: Vec2 = Vec2::new(2532.0, 1170.0);
const THUMB: Vec2 = Vec2::new(400.0, 900.0);
const SKY: Vec2 = Vec2::new(1500.0, 400.0);

fn on_phone(mut rig: Rig, pawn: &str) -> (Rig, Handle<Node>) {
    rig.add(Block::floor(500.0));
    let pawn = rig.spawn(pawn, [0.0; 3]);
    rig.input(RawInput::Screen(PHONE)).input(RawInput::Lift(0)).run(0.5);
    (rig, pawn)
}

fn press<'a>(rig: &'a mut Rig, finger: u32, label: &str) -> &'a mut Rig {
    let pixel = rig.pixel_of(label);
    rig.input(RawInput::Touch(finger, pixel))
}

fn tap<'a>(rig: &'a mut Rig, label: &str) -> &'a mut Rig {
    press(rig, 7, label).input(RawInput::Lift(7)).tick()
}

fn drag(rig: &mut Rig, finger: u32, from: Vec2, by: [f32; 2]) -> &mut Rig {
    rig.input(RawInput::Touch(finger, from)).input(RawInput::Touch(finger, from + Vec2::from(by)))
}

#[test]
fn the_stick_walks_as_the_keys_do_and_stops_when_it_is_let_go() {
    for (rig, (by, key)) in each([([0.0, -400.0], Key::W), ([-300.0, 0.0], Key::A), ([0.0, 200.0], Key::S)]) {
        let (mut keyed, other) = on_phone(rig_at(1.0 / rig.dt()), "third_person");
        let (mut rig, hero) = on_phone(rig, "third_person");

        drag(&mut rig, 0, THUMB, by).run(1.0).input(RawInput::Lift(0)).run(1.0);
        keyed.hold(key).run(1.0).release(key).run(1.0);

        assert!(rig.position(hero).norm() > 2.0);
        assert_near!(rig.position(hero), keyed.position(other), 0.001);
    }
}

#[test]
fn a_thumb_that_rests_or_strays_a_little_does_not_steer() {
    let (mut rig, car) = on_phone(rig_at(60.0), "car");

    assert_eq!(drag(&mut rig, 0, THUMB, [10.0, -10.0]).tick().pawn(car).intent().movement, ZERO);
    assert_near!(drag(&mut rig, 0, THUMB, [30.0, -300.0]).tick().pawn(car).intent().movement, FORWARD, 1e-5);
}

#[test]
fn three_fingers_walk_look_and_jump_at_once() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "third_person");

    drag(&mut rig, 0, THUMB, [0.0, -400.0]);
    drag(&mut rig, 1, SKY, [300.0, 0.0]);
    press(&mut rig, 2, "Jump").run(0.3);

    assert_in!(rig.pawn(hero).control_rotation().yaw, -60.0..-20.0);
    assert!(rig.position(hero).y > 0.5 && rig.velocity(hero).xz().norm() > 1.0);
    assert_eq!(rig.cursor(), Cursor::Free);
}

#[test]
fn each_pawn_has_the_buttons_that_it_hints_and_no_names_of_keys() {
    let wanted = [
        ("drone", &["Climb", "Sink", "Fire"][..]),
        ("car", &["Handbrake"]),
        ("orbit", &["Zoom +", "Zoom -", "Frame"]),
        ("shoulder", &["Aim", "Fire", "Jump", "Sprint", "Crouch"]),
    ];
    for (pawn, labels) in wanted {
        let hud = on_phone(rig_at(60.0), pawn).0.hud();

        assert!(labels.iter().chain(&["Menu", "Reset"]).all(|label| hud.contains(label)), "{hud}");
        assert!(!hud.contains("Esc") && (pawn == "shoulder" || !hud.contains("Jump")), "{hud}");
    }
}

#[test]
fn a_key_puts_the_controls_away_and_the_touch_that_brings_them_back_presses_nothing() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "third_person");
    let jump = rig.pixel_of("Jump");

    assert!(rig.tap(Key::Z).tick().hud().contains("Esc"));
    assert!(!rig.input(RawInput::Touch(0, jump)).run(0.2).hud().contains("Esc"));
    assert_near!(rig.position(hero).y, 0.0, 0.03);
}

#[test]
fn a_button_appears_for_getting_in_and_out() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "third_person");
    assert!(!rig.hud().contains("Use"));
    let truck = rig.spawn("truck", facing([0.0, 0.0, 2.2], 90.0));
    // The prompt has the same word, and the button is the last of four.
    let button = rig.run(1.0).pixel_of("Jump") - Vec2::y() * 200.0;
    assert!(rig.hud().contains("[Use] Drive"), "{}", rig.hud());

    rig.input(RawInput::Touch(0, button)).input(RawInput::Lift(0)).run(1.0);
    assert_eq!(rig.possessed(), truck);

    let button = rig.pixel_of("Handbrake") - Vec2::x() * 200.0;
    rig.input(RawInput::Touch(0, button)).input(RawInput::Lift(0)).run(1.0);
    assert_eq!(rig.possessed(), hero);
}

#[test]
fn the_arrows_change_pawn() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "third_person");
    let car = rig.spawn("car", [8.0, 0.0, 0.0]);

    assert_eq!(tap(rig.tick(), ">").possessed(), car);
    assert_eq!(tap(rig.tick(), "<").possessed(), hero);
}

#[test]
fn two_fingers_that_spread_zoom_in_and_do_not_turn() {
    let (mut rig, _) = on_phone(rig_at(60.0), "orbit");
    let before = rig.view().pose;

    rig.input(RawInput::Touch(0, SKY));
    let after = drag(&mut rig, 1, SKY + Vec2::x() * 200.0, [200.0, 0.0]).run(2.0).view().pose;

    assert!(after.position.y < 0.7 * before.position.y);
    assert_near!(after.rotation, before.rotation, 1e-4);
}

#[test]
fn a_tap_sends_a_top_down_pawn_there() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "top_down");
    let goal = Vec3::new(-3.0, 0.0, 2.0);
    let pixel = rig.view().project(goal, PHONE).unwrap();

    rig.input(RawInput::Touch(0, pixel)).input(RawInput::Lift(0)).run(4.0);

    assert!((rig.position(hero) - goal).norm() < 0.6, "{}", rig.position(hero));
}

#[test]
fn a_pinch_with_one_finger_still_sends_no_one_anywhere() {
    let (mut rig, hero) = on_phone(rig_at(60.0), "top_down");

    drag(rig.input(RawInput::Touch(0, SKY)), 1, SKY.add_scalar(100.0), [200.0, 0.0]);
    rig.input(RawInput::Lift(1)).input(RawInput::Lift(0)).run(2.0);

    assert_near!(rig.position(hero).xz().norm(), 0.0, 0.01);
}

#[test]
fn a_tap_is_not_bound_to_an_action_that_waits_for_its_key() {
    let (mut rig, _) = on_phone(rig_at(60.0), "third_person");
    let scroll_to = |rig: &mut Rig, label: &str| {
        for _ in 0..40 {
            if rig.hud().contains(label) {
                break;
            }
            drag(rig, 0, PHONE / 2.0, [0.0, -150.0]).input(RawInput::Lift(0)).tick();
        }
    };
    scroll_to(tap(&mut rig, "Menu"), "Keys");
    scroll_to(tap(&mut rig, "Keys"), "Jump");
    assert!(tap(&mut rig, "Jump").hud().contains("Press a key"));

    let hud = rig.input(RawInput::Touch(0, SKY)).input(RawInput::Lift(0)).tick().hud();

    assert!(hud.contains("[Jump] Space") && !hud.contains("Press a key"), "{hud}");
}

#[test]
fn the_menu_is_opened_scrolled_changed_and_closed_by_touch() {
    let (mut rig, _) = on_phone(rig_at(60.0), "third_person");
    assert!(tap(&mut rig, "Menu").hud().contains("Invert look < off"));
    assert!(tap(&mut rig, "Invert").hud().contains("[Invert look] < on"));
    assert!(!rig.hud().contains("Quit"));

    let hud = drag(&mut rig, 0, PHONE / 2.0, [0.0, -1000.0]).input(RawInput::Lift(0)).tick().hud();
    assert!(hud.contains("Quit") && !hud.contains("Resume"), "{hud}");

    assert!(rig.input(RawInput::Touch(0, THUMB)).input(RawInput::Lift(0)).tick().hud().contains("Jump"));
}

#[test]
fn a_button_toggles_what_its_key_does() {
    let mut rig = rig_at(60.0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "toggle_crouch = true").unwrap();
    rig.keep_settings_in(&path);
    let (mut rig, hero) = on_phone(rig, "third_person");

    assert!(tap(&mut rig, "Crouch").run(0.5).pawn(hero).intent().is_held(Action::CROUCH));
    assert!(!tap(&mut rig, "Crouch").pawn(hero).intent().is_held(Action::CROUCH));
}

#[test]
fn stored_touches_play_as_they_did() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3/touch.toml");
    Rig::playtest(Pawnkit::new(), file).play_out();
}

#[test]
fn whatever_the_fingers_do_nothing_is_held_once_they_are_lifted() {
    let event = (0..12u32, prop::option::weighted(0.7, (-100.0..2700.0f32, -100.0..1300.0f32)));
    let played = seeded(8).run(&prop::collection::vec(event, 150), |events| {
        let (mut rig, hero) = on_phone(Rig::with(Pawnkit::new().without_menu(), 60.0), "shoulder");
        for (finger, pixel) in events {
            rig.input(pixel.map_or(RawInput::Lift(finger), |(x, y)| RawInput::Touch(finger, Vec2::new(x, y)))).tick();
        }
        (0..12).for_each(|finger| _ = rig.input(RawInput::Lift(finger)));

        let intent = rig.run(0.1).pawn(hero).intent();
        let buttons = [Action::FIRE, Action::JUMP, Action::AIM, Action::SPRINT, Action::CROUCH];
        prop_assert!(intent.movement == ZERO && buttons.iter().all(|&action| !intent.is_held(action)));
        prop_assert!(rig.pose(hero).is_finite());
        Ok(())
    });
    played.unwrap();
}
